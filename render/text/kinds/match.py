"""What is said of a match."""

from collections.abc import Callable

from render.text import challenges, guide, match_results, status, story
from render.text.emblems import SEAT_NAMES
from render.text.kinds.base import Asides, Poster, Words
from render.text.language import _, ngettext
from render.text.markup import Moment, bold, dotted, plain, small
from render.text.names import player_name, seat_name
from solitaire.rules.position import leader
from solitaire.service.games.model import Outcome
from solitaire.service.matches.kind import LAST_DRAWS, Match
from solitaire.service.players.model import COMPUTER

_LAST_TURNS = 2


class MatchWords(Words):
    @property
    def match(self) -> Match:
        return Match.of(self.view)

    def _sides(self) -> dict[str, object]:
        """The totals from the viewer's side, and the rival's name."""
        view, seat = self.view, self.view.seat or 0
        name = plain(player_name(view, 1 - seat))
        return {"own": view.totals[seat], "other": view.totals[1 - seat], "name": name}

    # Naming it

    def heading(self) -> str:
        terms, first = self.match.terms, self.match.first_leg
        legs = _("leg 1 of 2") if terms.two_legs else ""
        if first:
            legs = _("leg 2 of 2, after {first}–{second}").format(
                first=first.counts[0], second=first.counts[1]
            )
        series = match_results.series(self.view) if terms.rematch else ""
        return dotted(bold(_("Match")), legs, series, _("practice") if self.view.practice else "")

    def label(self) -> str:
        view, other = self.view, player_name(self.view, 1 - (self.view.seat or 0))
        if view.status == "invited":
            text = _("Challenge to {name}") if view.is_challenger else _("Challenge from {name}")
            return text.format(name=other)
        counts = "{own}–{other}".format(**self._sides())
        return dotted(_("Match with {name}").format(name=other), counts)

    def how_it_ended(self, outcome: Outcome) -> str:
        if self.view.void:
            return _("no result")
        if outcome.winner is None:
            # Translators: In a game's label, as are "you won" and the like: a tie.
            return _("a draw")
        if outcome.winner == self.view.seat:
            return _("you won")
        if outcome.end == "resignation":
            return _("you resigned")
        return _("you lost on time") if outcome.end == "timeout" else _("you lost")

    def call(self) -> str:
        view, is_offer = self.view, self.view.status == "invited"
        if sum(one.is_person for one in view.players) < 2 or (is_offer and view.is_challenger):
            return ""
        text = _("Challenge from {name}") if is_offer else _("Your match with {name} has begun.")
        return text.format(name=player_name(view, 1 - (view.seat or 0)))

    def whose_turn(self) -> str:
        if self.view.status != "running":
            return ""
        return _("your turn") if self.view.may_move else _("their turn")

    def file_name(self, leg: int) -> str:
        return super().file_name(leg) + f"-leg-{leg + 1}" * self.match.terms.two_legs

    def leg_name(self, leg: int) -> str:
        return _("Leg {leg} of 2").format(leg=leg + 1) if self.match.terms.two_legs else ""

    def beyond_the_record(self, written: Callable[[str], str]) -> str:
        view, outcome = self.view, self.view.outcome
        if not (self.match.terms.two_legs and outcome):
            return ""
        winner = outcome.winner
        if view.void:
            text = _("The match had no result.")
        elif winner is None:
            text = _("The match was drawn {own}–{other}.")
        elif winner == leader(view.totals) and outcome.end not in ("resignation", "timeout"):
            text = _("{name} won the match {own}–{other}.")
        else:
            text = _("{name} won the match, which was not played out.")
        name = written(player_name(view, winner or 0)) or _(SEAT_NAMES[winner or 0])
        return text.format(name=name, own=max(view.totals), other=min(view.totals))

    # While it is played

    def above_board(self) -> list[str]:
        return [*super().above_board(), *self.told()[:-_LAST_TURNS]]

    def introduction(self) -> list[str]:
        return [] if self.match.first_leg else super().introduction()

    def how_to_play(self) -> str:
        # Translators: {draw} is the name of a button.
        return _("Play what you like, then **{draw}** to end your turn. Most cards home wins.")

    def below_board(self, asides: Asides) -> list[str]:
        """What the player on turn needs comes last, nearest to the buttons."""
        view, (own, other) = self.view, self.view.totals
        counts = match_results.score(view, [layout.home for layout in view.position.layouts])
        in_all = _("both legs {own}–{other}").format(own=own, other=other)
        return [
            *asides.guidance,
            *self.told()[-_LAST_TURNS:],
            *self.notes(),
            status.advice(view),
            dotted(counts, in_all if self.match.first_leg else ""),
            self._turn(),
        ]

    def at_table(self) -> tuple[list[str], list[str]]:
        view = self.view
        if view.status == "running":
            notes = [status.advice(view), self._coming_forfeit(), *self.notes()]
            is_told_the_goal = view.is_new and not (any(notes) or self.match.first_leg)
            return self.told(), [guide.goal_of_a_match()] if is_told_the_goal else notes
        if view.status == "over":
            return self.told(), []
        call, *terms = challenges.invitation(view)
        return [], [challenges.waiting(view) if view.status == "invited" else call, *terms]

    def told(self) -> list[str]:
        return story.turns(self.view)

    def notes(self) -> list[str]:
        view, clock, lines = self.view, self.view.clock, []
        if clock and clock.unwarnable:
            lines.append(
                _("I may not post a warning here, so nobody forfeits. I need Send Messages.")
            )
        if clock and any(clock.missed):
            missed = ", ".join(f"{seat_name(view, i)} {n}" for i, n in enumerate(clock.missed) if n)
            lines.append(small(_("Turns missed, and drawn for them: {list}").format(list=missed)))
        for seat in view.counting:
            offers = _("{name} offers to stop and count now.")
            lines.append(offers.format(name=seat_name(view, seat)))
        if (draws := view.position.draws_to_stall) <= LAST_DRAWS:
            stall = ngettext(
                "⏳ **The next draw is a stall**, and the cards home decide. To play on, send a "
                "card home, play one from the waste or turn one over.",
                "⏳ **{count} draws to a stall**, and then the cards home decide. To play on, send "
                "a card home, play one from the waste or turn one over.",
                draws,
            )
            lines.append(stall.format(count=draws))
        elif draws <= sum(one.idle_draws for one in view.position.layouts) and view.useful:
            # A card that is passed over now may not come round again in time.
            stall = ngettext(
                "{count} more draw without progress is a stall, and the cards home decide.",
                "{count} more draws without progress are a stall, and the cards home decide.",
                draws,
            )
            lines.append(small(stall.format(count=draws)))
        return lines

    def _turn(self) -> str:
        view, clock = self.view, self.view.clock
        name = seat_name(view, view.position.turn)
        if view.on_turn.id == COMPUTER:
            return _("**{name} to play** · thinking…").format(name=name)
        if clock is None:
            return _("**{name} to play**").format(name=name)
        if not clock.forfeits:
            text = _("**{name} to play** · due {when:R}")
        elif clock.rival_is_away:
            text = _("**{name} to play** · due {when:R}, or the match ends with no result")
        else:
            text = _("**{name} to play** · due {when:R}, or forfeit")
        return text.format(name=name, when=Moment(clock.deadline))

    def _coming_forfeit(self) -> str:
        view, clock = self.view, self.view.clock
        if not clock or not clock.forfeits or clock.unwarnable:
            return ""
        if clock.rival_is_away:
            return _("If the time runs out, the match ends with no result.")
        if view.may_move:
            return _("If the time runs out, you forfeit the match.")
        name = plain(player_name(view, view.position.turn))
        return _("If the time runs out, {name} forfeits the match.").format(name=name)

    def resign_question(self) -> str:
        text = _("Resign your match with {name} at {own}–{other}? Your opponent wins.")
        return text.format(**self._sides())

    def count_question(self) -> str:
        view = self.view
        if view.against_computer:
            text = ngettext(
                "Stop and count? You have {own} card home, and the computer {other}.",
                "Stop and count? You have {own} cards home, and the computer {other}.",
                view.totals[view.seat or 0],
            )
        elif not view.counting:
            text = _("Offer to stop and count, with {own} for you and {other} for {name}?")
        elif self.match.terms.two_legs and not self.match.first_leg:
            text = _(
                "Stop and count? The first leg ends, with {own} for you and {other} for {name}."
            )
        else:
            text = _("Stop and count? The match ends, with {own} for you and {other} for {name}.")
        return text.format(**self._sides())

    # When it is over

    def result_lines(self, outcome: Outcome) -> list[str]:
        return match_results.result_lines(self.view, outcome)

    def result_at_table(self, outcome: Outcome) -> tuple[str, list[str]]:
        return match_results.headline(self.view, outcome), self.result_lines(outcome)[1:]

    def last_turns(self) -> list[str]:
        return self.told()

    def poster(self, outcome: Outcome) -> Poster:
        return match_results.poster(self.view, outcome)
