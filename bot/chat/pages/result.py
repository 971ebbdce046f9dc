"""The end of a game, and the result that a player shares."""

from bot.chat.pages import status, words
from bot.chat.pages.custom_ids import on_board, play_daily, watch_replay
from bot.chat.pages.options import Look, style_for
from bot.chat.pages.page import Page, button
from render.pictures.posters import draw_result
from solitaire.rules.view import view_of
from solitaire.service.games.model import Game, Outcome

_HEADLINES = {
    "cleared": "Solved!",
    "blocked": "Blocked",
    "resignation": "Resigned",
    "timeout": "Time is up",
    "agreement": "Counted",
    "limit": "Move limit",
}
_BY_COUNT = {
    "blocked": "the game is blocked",
    "agreement": "both agreed to count",
    "limit": "the move limit was reached",
}


def result_page(game: Game, look: Look) -> Page:
    outcome = game.details.outcome
    assert outcome is not None
    if game.kind == "match":
        lines = [_verdict(game, outcome), *status.happenings(game), _ratings(game, outcome)]
        again = button("Rematch", on_board(game, "rematch"), "green")
    else:
        lines = [_solo_verdict(game, outcome)]
        label, deed = ("Share", "share") if game.kind == "daily" else ("New deal", "again")
        again = button(label, on_board(game, deed), "green")
    page = _with_picture(Page().text(status.heading(game), *lines), game, outcome, look)
    replay, export = (
        button("Replay", watch_replay(game)),
        button("Export", on_board(game, "export")),
    )
    return page.buttons([again, replay, export])


def shared_page(game: Game, name: str, look: Look) -> Page:
    """Counts only: nothing here tells anyone where a card lies."""
    outcome = game.details.outcome
    assert outcome is not None
    lines = (f"**{words.plain(name)}** · {status.heading(game)}", _solo_verdict(game, outcome))
    play = play_daily(game.deal.variant.key, game.details.day)
    page = _with_picture(Page().text(*lines), game, outcome, look)
    return page.buttons([button("Play it too", play, "green")])


def _solo_verdict(game: Game, outcome: Outcome) -> str:
    line = game.details.line
    return (
        f"**{_HEADLINES[outcome.end]}** · {words.effort(line.card_moves, line.undos, line.hints)}"
    )


def _verdict(game: Game, outcome: Outcome) -> str:
    winner, high, low = outcome.winner, max(game.totals), min(game.totals)
    if game.void:
        return "**No result**: the match lost its channel."
    both_legs = game.details.first_leg is not None
    why = (
        "both legs are over" if both_legs and outcome.end != "limit" else _BY_COUNT.get(outcome.end)
    )
    if winner is None:
        return f"**A draw**: {why}, with {high} cards home each."
    wins, loser = f"**{status.seat_name(game, winner)} wins**", status.seat_name(game, 1 - winner)
    if outcome.end == "resignation":
        return f"{wins}: {loser} resigned."
    if outcome.end == "timeout":
        return f"{wins}: {loser} ran out of time."
    if why is None:
        return f"{wins}, first with all 52 cards home."
    return f"{wins} on the count, {high} to {low}: {why}."


def _ratings(game: Game, outcome: Outcome) -> str:
    changes = [
        f"{status.seat_name(game, seat)} {after} ({after - before:+})"
        for seat, (before, after) in enumerate(outcome.ratings)
    ]
    return f"-# Ratings: {' · '.join(changes)}" if changes else "-# Unrated"


def _with_picture(page: Page, game: Game, outcome: Outcome, look: Look) -> Page:
    style, line = style_for(game.players, look), game.details.line
    if not style.picture:
        return page
    headline = _HEADLINES[outcome.end]
    if game.kind != "match":
        counts = {"Moves": line.card_moves, "Undos": line.undos, "Hints": line.hints}
        figures = [(label, str(number)) for label, number in counts.items()]
        alt = f"{headline} {game.totals[0]} cards home"
    else:
        figures = []
        if first := game.details.first_leg:
            headline = "Both legs" if outcome.end in ("cleared", "blocked") else headline
            figures += [
                ("Leg 1", "{}–{}".format(*first.counts)),
                ("Total", "{}–{}".format(*game.totals)),
            ]
        elif outcome.end == "cleared":
            headline = "All home!"
        if game.details.terms.rematch:
            figures.append(("Matches", "{}–{}".format(*game.series)))
        alt = "{}. Cards home: Circle {}, Diamond {}".format(headline, *game.totals)
    data = draw_result(
        view_of(game.position),
        headline,
        figures,
        style.theme,
        winner=outcome.winner,
        void=game.void,
    )
    return page.picture("result.png", data, alt + "".join(f". {a}: {b}" for a, b in figures))
