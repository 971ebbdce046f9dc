"""How a game ended, and what its record and replay are."""

from collections.abc import Callable
from typing import NamedTuple

from render.text import formats, names, scores, status, visits
from render.text.captions import SEAT_NAMES
from render.text.language import N_, _, ngettext
from render.text.markup import Moment, bold, dotted, plain, small
from render.text.names import seat_name
from render.text.ratings import figure, why_unrated
from solitaire.rules.position import leader
from solitaire.service.games.exports import why_secret
from solitaire.service.games.model import Outcome
from solitaire.service.games.views import GameView

_HEADLINES = {
    "cleared": N_("Solved!"),
    "blocked": N_("Blocked"),
    "stalled": N_("Stalled"),
    # Translators: A headline, in a picture too.
    "resignation": N_("Resigned"),
    "timeout": N_("Time is up"),
    # Translators: A headline: the players agreed to stop and count their cards home.
    "agreement": N_("Counted"),
    "limit": N_("Move limit"),
}
_WHY_COUNTED = {
    "cleared": N_("All 52 cards of one player are home."),
    "blocked": N_("The game is blocked: neither player can get any further."),
    "stalled": N_("It is a stall: both went through their whole stock without progress."),
    "agreement": N_("Both agreed to count."),
    "limit": N_("The move limit was reached."),
}


class Poster(NamedTuple):
    """The words of a result's picture."""

    headline: str
    figures: list[tuple[str, str]]
    alt: str


def _end(view: GameView, outcome: Outcome) -> str:
    """The rules and a record call a stall blocked, but a player may see moves that were left."""
    return "stalled" if outcome.end == "blocked" and view.position.is_stalled else outcome.end


def result_lines(view: GameView, outcome: Outcome) -> list[str]:
    if not view.mode.has_rivals:
        score = scores.result_lines(view, view.score) if view.score else []
        return [
            status.heading(view),
            _solo_verdict(view, outcome),
            *score,
            _assisted_note(view),
            _solo_note(view),
        ]
    lines = [dotted(status.score(view, view.totals), _("both legs") if view.first_leg else "")]
    lines.append(_verdict(view, outcome))
    if view.first_leg:
        second = [layout.home for layout in view.position.layouts]
        legs = enumerate((view.first_leg.counts, second), 1)
        # Translators: A leg is one of the two games of a match.
        text = _("Leg {leg}: {own}–{other}")
        lines.append(dotted(*(text.format(leg=n, own=a, other=b) for n, (a, b) in legs)))
    if view.terms.rematch:
        lines.append(_("Matches so far: {score}").format(score=status.series(view)))
    return [*lines, _ratings(view, outcome)]


def leg_lines(view: GameView, outcome: Outcome) -> list[str]:
    """The result of a first leg."""
    ahead = outcome.winner
    # Translators: Neither player leads.
    lead = _("**Level** after leg 1.") if ahead is None else _("**{name} leads** after leg 1.")
    return [
        dotted(bold(_("Leg 1 of 2 is over")), status.score(view, view.totals)),
        lead.format(name=seat_name(view, ahead or 0)) + " " + _(_WHY_COUNTED[_end(view, outcome)]),
        small(_("For leg 2 you swap layouts. The cards home in both legs are added up.")),
    ]


def _assisted_note(view: GameView) -> str:
    """The same words whatever the cause: the bot can't know how a line was come by."""
    text = _(
        "An assisted win: one with a hint, at great speed, or along a known line. "
        "It counts as a win and keeps a streak, but sets no best and takes no medal."
    )
    return small(text) if view.assisted and not view.practice else ""


def _solo_note(view: GameView) -> str:
    if view.practice:
        return small(_("Practice: you knew this deal, so it does not count in `/stats`."))
    if secret := why_secret(view):
        text = _(
            "Others are still playing this deal. `/export` has its replay from {when:f}, "
            "and `/review` then tells how you played."
        )
        return small(text.format(when=Moment(int(secret.values["when"]))))
    return ""


def _solo_verdict(view: GameView, outcome: Outcome) -> str:
    effort = names.effort(view.line.card_moves, view.line.undos, view.line.hints)
    return dotted(bold(_(_HEADLINES[outcome.end])), effort)


def _verdict(view: GameView, outcome: Outcome) -> str:
    winner, high, low, end = outcome.winner, max(view.totals), min(view.totals), _end(view, outcome)
    if outcome.deserted:
        return _("**No result**: both players were away.")
    if view.void:
        return _("**No result**: the match lost its channel.")
    why = ""
    if end == "resignation":
        text = _("**{winner} wins**: {loser} resigned.")
    elif end == "timeout":
        text = _("**{winner} wins**: {loser} ran out of time.")
    elif end == "cleared" and not view.first_leg:
        text = _("**{winner} wins**, first with all 52 cards home.")
    else:
        why = " " + _(_WHY_COUNTED[end])
        text = _("**{winner} wins** on the count, {high} to {low}.")
        if winner is None:
            text = ngettext(
                "**A draw**, with {high} card home each.",
                "**A draw**, with {high} cards home each.",
                high,
            )
    first, second = (seat_name(view, seat) for seat in (winner or 0, 1 - (winner or 0)))
    return text.format(winner=first, loser=second, high=high, low=low) + why


def _ratings(view: GameView, outcome: Outcome) -> str:
    changes = [
        f"{seat_name(view, seat)} {figure(after, provisional)} ({after - before:+})"
        for seat, (before, after, provisional) in enumerate(outcome.ratings)
    ]
    if changes:
        return small(_("Ratings: {list}").format(list=dotted(*changes)))
    if outcome.unrated:
        return why_unrated(outcome.unrated)
    if outcome.is_friendly:
        return visits.unrated()
    if view.against_computer or view.void:
        return small(_("Unrated"))
    return small(_("Unrated: a match is rated once both players have made a move."))


def poster(view: GameView, outcome: Outcome, *, is_leg: bool = False) -> Poster:
    headline, line = _(_HEADLINES[_end(view, outcome)]), view.line
    if view.mode.has_rivals:
        figures = []
        if is_leg:
            headline = _("Leg 1 of 2")
        elif view.first_leg:
            headline = _("Both legs") if outcome.end in ("cleared", "blocked") else headline
            second = [layout.home for layout in view.position.layouts]
            figures.append((_("Total"), "{}–{}".format(*view.totals)))
            figures.append((_("Leg 1"), "{}–{}".format(*view.first_leg.counts)))
            figures.append((_("Leg 2"), "{}–{}".format(*second)))
        elif outcome.end == "cleared":
            headline = _("All home!")
        if view.terms.rematch and not is_leg:
            figures.append((_("Matches"), "{}–{}".format(*view.series.wins)))
        counts = ", ".join(f"{names.player_name(view, i)} {n}" for i, n in enumerate(view.totals))
        alt = _("{headline}. Cards home: {list}").format(headline=headline, list=counts)
    else:
        effort = {_("Moves"): line.card_moves, _("Undos"): line.undos, _("Hints"): line.hints}
        figures, home = [(label, str(number)) for label, number in effort.items()], view.totals[0]
        if view.score:
            figures = scores.figures(view, view.score)
        count = ngettext("{home} card home", "{home} cards home", home)
        alt = f"{headline} {count.format(home=home)}"
    return Poster(headline, figures, alt + "".join(f". {a}: {b}" for a, b in figures))


def record_note(view: GameView) -> list[str]:
    text = _("The record of your game of {game}. It shows every card.")
    lines = [text.format(game=names.title(view)), match_note(view, plain)]
    if view.status == "running":
        lines.append(_("As you can now look them up, this game is practice and does not count."))
    return lines


def match_note(view: GameView, written: Callable[[str], str]) -> str:
    """How a match of two legs came out, which one leg does not show."""
    if not (view.terms.two_legs and view.outcome):
        return ""
    winner = view.outcome.winner
    if winner is None:
        text = (
            _("The match had no result.") if view.void else _("The match was drawn {own}–{other}.")
        )
    elif winner == leader(view.totals) and view.outcome.end not in ("resignation", "timeout"):
        text = _("{name} won the match {own}–{other}.")
    else:
        text = _("{name} won the match, which was not played out.")
    name = written(names.player_name(view, winner or 0)) or _(SEAT_NAMES[winner or 0])
    return text.format(name=name, own=max(view.totals), other=min(view.totals))


def leg_name(view: GameView, leg: int) -> str:
    return _("Leg {leg} of 2").format(leg=leg + 1) if view.terms.two_legs else ""


def replay_title(view: GameView, leg: int) -> str:
    return dotted(_("Replay of {game}").format(game=names.title(view)), leg_name(view, leg))


def replay_alt(title: str, moves: int) -> str:
    text = ngettext(
        "{title}: {count} move, draws included.", "{title}: {count} moves, draws included.", moves
    )
    return text.format(title=title, count=formats.number(moves))
