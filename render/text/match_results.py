"""The score of a match, and how it or its first leg ended."""

from collections.abc import Sequence

from render.text import captions, visits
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
    "timeout": N_("The round is over, so it was counted as it stood."),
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
    if Match.of(view).was_stopped:
        return "timeout"
    return "stalled" if outcome.end == "blocked" and view.position.is_stalled else outcome.end


def headline(view: GameView, outcome: Outcome) -> str:
    """For one reader, and with no markdown."""
    is_won = outcome.winner is not None and outcome.winner == view.seat
    return _verdict(view, outcome, None if is_won else player_name(view, outcome.winner or 0))


def _verdict(view: GameView, outcome: Outcome, name: str | None) -> str:
    return captions.verdict(outcome.winner, name, view.totals, void=view.void)


def result_lines(view: GameView, outcome: Outcome) -> list[str]:
    match, winner = Match.of(view), seat_name(view, outcome.winner or 0)
    lines = [bold(_verdict(view, outcome, winner)), _how(view, outcome)]
    lines.append(dotted(score(view, view.totals), _("both legs") if match.first_leg else ""))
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


def _how(view: GameView, outcome: Outcome) -> str:
    if outcome.deserted:
        return _("Both players were away.")
    if view.void:
        return _("The match lost its channel.")
    winner = outcome.winner or 0
    if outcome.end == "resignation":
        text = _("{loser} resigned.")
    elif outcome.end == "timeout":
        text = _("{loser} ran out of time.")
    elif outcome.end == "cleared" and not Match.of(view).first_leg:
        text = _("{winner} was the first with all 52 cards home.")
    else:
        text = _(_WHY_COUNTED[_end(view, outcome)])
    return text.format(winner=seat_name(view, winner), loser=seat_name(view, 1 - winner))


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
    match, ending, figures = Match.of(view), _(HEADLINES[_end(view, outcome)]), []
    if match.first_leg:
        ending = _("Both legs") if outcome.end in ("cleared", "blocked") else ending
        second = [layout.home for layout in view.position.layouts]
        figures.append((_("Total"), "{}–{}".format(*view.totals)))
        figures.append((_("Leg 1"), "{}–{}".format(*match.first_leg.counts)))
        figures.append((_("Leg 2"), "{}–{}".format(*second)))
    elif outcome.end == "cleared":
        ending = _("All home!")
    if match.terms.rematch:
        figures.append((_("Matches"), "{}–{}".format(*match.series(outcome).wins)))
    verdict = _verdict(view, outcome, player_name(view, outcome.winner or 0))
    return Poster(ending, figures, f"{verdict}. {_summary(view, ending)}")


def leg_poster(view: GameView) -> Poster:
    return Poster(leg := _("Leg 1 of 2"), [], _summary(view, leg))


def _summary(view: GameView, ending: str) -> str:
    counts = ", ".join(f"{player_name(view, seat)} {n}" for seat, n in enumerate(view.totals))
    return _("{headline}. Cards home: {list}").format(headline=ending, list=counts)
