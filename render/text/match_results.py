"""The score of a match, and how it or its first leg ended."""

from collections.abc import Sequence

from render.text import visits
from render.text.kinds.base import HEADLINES, Poster
from render.text.language import N_, _, ngettext
from render.text.markup import bold, dotted, plain, small
from render.text.names import player_name, seat_name
from render.text.ratings import figure, why_unrated
from solitaire.rules.position import leader
from solitaire.service.games.model import Outcome
from solitaire.service.games.views import GameView
from solitaire.service.matches.kind import Match

_WHY_COUNTED = {
    "cleared": N_("All 52 cards of one player are home."),
    "blocked": N_("The game is blocked: neither player can get any further."),
    "stalled": N_("It is a stall: both went through their whole stock without progress."),
    "agreement": N_("Both agreed to count."),
    "limit": N_("The move limit was reached."),
}


def score(view: GameView, counts: Sequence[int]) -> str:
    return dotted(*(f"{seat_name(view, seat)} **{home}**" for seat, home in enumerate(counts)))


def series(view: GameView) -> str:
    wins, drawn = Match.of(view).series(view.outcome)
    ahead = leader(wins)
    # Translators: Neither player leads.
    text = _("Level at {high}–{low}") if ahead is None else _("{name} leads {high}–{low}")
    text = text.format(name=plain(player_name(view, ahead or 0)), high=max(wins), low=min(wins))
    # Translators: Ties. {score} is "Ann leads 2–1".
    with_draws = ngettext("{score}, with {count} draw", "{score}, with {count} draws", drawn)
    return with_draws.format(score=text, count=drawn) if drawn else text


def _end(view: GameView, outcome: Outcome) -> str:
    """The rules and a record call a stall blocked, but a player may see moves that were left."""
    return "stalled" if outcome.end == "blocked" and view.position.is_stalled else outcome.end


def result_lines(view: GameView, outcome: Outcome) -> list[str]:
    match = Match.of(view)
    lines = [dotted(score(view, view.totals), _("both legs") if match.first_leg else "")]
    lines.append(_verdict(view, outcome))
    if match.first_leg:
        second = [layout.home for layout in view.position.layouts]
        legs = enumerate((match.first_leg.counts, second), 1)
        # Translators: A leg is one of the two games of a match.
        text = _("Leg {leg}: {own}–{other}")
        lines.append(dotted(*(text.format(leg=n, own=a, other=b) for n, (a, b) in legs)))
    if match.terms.rematch:
        lines.append(_("Matches so far: {score}").format(score=series(view)))
    return [*lines, _ratings(view, outcome)]


def leg_lines(view: GameView, outcome: Outcome) -> list[str]:
    """The result of a first leg."""
    ahead = outcome.winner
    # Translators: Neither player leads.
    lead = _("**Level** after leg 1.") if ahead is None else _("**{name} leads** after leg 1.")
    return [
        dotted(bold(_("Leg 1 of 2 is over")), score(view, view.totals)),
        lead.format(name=seat_name(view, ahead or 0)) + " " + _(_WHY_COUNTED[_end(view, outcome)]),
        small(_("For leg 2 you swap layouts. The cards home in both legs are added up.")),
    ]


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
    elif end == "cleared" and not Match.of(view).first_leg:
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


def poster(view: GameView, outcome: Outcome) -> Poster:
    match, headline, figures = Match.of(view), _(HEADLINES[_end(view, outcome)]), []
    if match.first_leg:
        headline = _("Both legs") if outcome.end in ("cleared", "blocked") else headline
        second = [layout.home for layout in view.position.layouts]
        figures.append((_("Total"), "{}–{}".format(*view.totals)))
        figures.append((_("Leg 1"), "{}–{}".format(*match.first_leg.counts)))
        figures.append((_("Leg 2"), "{}–{}".format(*second)))
    elif outcome.end == "cleared":
        headline = _("All home!")
    if match.terms.rematch:
        figures.append((_("Matches"), "{}–{}".format(*match.series(outcome).wins)))
    return _poster(view, headline, figures)


def leg_poster(view: GameView) -> Poster:
    return _poster(view, _("Leg 1 of 2"), [])


def _poster(view: GameView, headline: str, figures: list[tuple[str, str]]) -> Poster:
    counts = ", ".join(f"{player_name(view, seat)} {n}" for seat, n in enumerate(view.totals))
    summary = _("{headline}. Cards home: {list}").format(headline=headline, list=counts)
    return Poster(headline, figures, summary)
