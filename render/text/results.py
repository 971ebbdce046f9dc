"""How a game ended, and what its record and replay are."""

from typing import NamedTuple

from render.text import names, status, story
from render.text.captions import SEAT_NAMES
from render.text.language import N_, _, ngettext
from render.text.markup import bold, dotted, plain, small
from render.text.names import seat_name
from solitaire.service.games.model import Outcome
from solitaire.service.games.views import GameView

_HEADLINES = {
    "cleared": N_("Solved!"),
    "blocked": N_("Blocked"),
    "resignation": N_("Resigned"),
    "timeout": N_("Time is up"),
    "agreement": N_("Counted"),
    "limit": N_("Move limit"),
}
_BY_COUNT = {
    "blocked": N_("the game is blocked"),
    "agreement": N_("both agreed to count"),
    "limit": N_("the move limit was reached"),
}


class Poster(NamedTuple):
    """The words of a result's picture."""

    headline: str
    figures: list[tuple[str, str]]
    alt: str


def result_lines(view: GameView, outcome: Outcome) -> list[str]:
    if not view.mode.has_rivals:
        return [status.heading(view), _solo_verdict(view, outcome)]
    verdict, ratings = _verdict(view, outcome), _ratings(view, outcome)
    return [status.heading(view), verdict, *story.turns(view), ratings]


def shared_lines(view: GameView, outcome: Outcome, name: str) -> list[str]:
    """Counts only: nothing here tells anyone where a card lies."""
    return [dotted(bold(plain(name)), status.heading(view)), _solo_verdict(view, outcome)]


def _solo_verdict(view: GameView, outcome: Outcome) -> str:
    effort = names.effort(view.line.card_moves, view.line.undos, view.line.hints)
    return dotted(bold(_(_HEADLINES[outcome.end])), effort)


def _verdict(view: GameView, outcome: Outcome) -> str:
    winner, high, low = outcome.winner, max(view.totals), min(view.totals)
    if view.void:
        return _("**No result**: the match lost its channel.")
    both_legs = view.first_leg is not None and outcome.end != "limit"
    why = N_("both legs are over") if both_legs else _BY_COUNT.get(outcome.end)
    if winner is None:
        return _("**A draw**: {why}, with {high} cards home each.").format(why=why, high=high)
    if outcome.end == "resignation":
        text = _("**{winner} wins**: {loser} resigned.")
    elif outcome.end == "timeout":
        text = _("**{winner} wins**: {loser} ran out of time.")
    elif why is None:
        text = _("**{winner} wins**, first with all 52 cards home.")
    else:
        text = _("**{winner} wins** on the count, {high} to {low}: {why}.")
    who = {"winner": seat_name(view, winner), "loser": seat_name(view, 1 - winner)}
    return text.format(**who, high=high, low=low, why=why and _(why))


def _ratings(view: GameView, outcome: Outcome) -> str:
    changes = [
        f"{seat_name(view, seat)} {after} ({after - before:+})"
        for seat, (before, after) in enumerate(outcome.ratings)
    ]
    return small(_("Ratings: {list}").format(list=dotted(*changes)) if changes else _("Unrated"))


def poster(view: GameView, outcome: Outcome) -> Poster:
    headline, line = _(_HEADLINES[outcome.end]), view.line
    if view.mode.has_rivals:
        figures = []
        if view.first_leg:
            headline = _("Both legs") if outcome.end in ("cleared", "blocked") else headline
            figures.append((_("Leg 1"), "{}–{}".format(*view.first_leg.counts)))
            figures.append((_("Total"), "{}–{}".format(*view.totals)))
        elif outcome.end == "cleared":
            headline = _("All home!")
        if view.terms.rematch:
            figures.append((_("Matches"), "{}–{}".format(*view.series)))
        counts = ", ".join(f"{_(SEAT_NAMES[seat])} {n}" for seat, n in enumerate(view.totals))
        alt = _("{headline}. Cards home: {list}").format(headline=headline, list=counts)
    else:
        effort = {_("Moves"): line.card_moves, _("Undos"): line.undos, _("Hints"): line.hints}
        figures, home = [(label, str(number)) for label, number in effort.items()], view.totals[0]
        alt = ngettext("{headline} {home} card home", "{headline} {home} cards home", home)
        alt = alt.format(headline=headline, home=home)
    return Poster(headline, figures, alt + "".join(f". {a}: {b}" for a, b in figures))


def record_note(view: GameView) -> str:
    text = _("The record of your game of {game}. It shows every card.")
    return text.format(game=names.title(view))


def replay_title(view: GameView, leg: int) -> str:
    text = _("Replay of {game}, leg {leg}") if view.terms.two_legs else _("Replay of {game}")
    return text.format(game=names.title(view), leg=leg + 1)


def replay_alt(title: str, moves: int) -> str:
    return _("{title}: {moves}, draws included.").format(title=title, moves=names.moves(moves))
