"""What is said on a racer's own board. `render.text.races` has what is said of the whole race."""

from render.text import races, story
from render.text.emblems import SEAT_SYMBOLS
from render.text.kinds.base import Asides, Words
from render.text.language import _, ngettext
from render.text.markup import bold, dotted, small
from render.text.reasons import say
from solitaire.rules.moves import FOUNDATION
from solitaire.service.games.model import Outcome
from solitaire.service.races.kind import InRace

_CARDS_TOLD = 6


class _InRaceWords(Words):
    def heading(self) -> str:
        return dotted(
            bold(self.title()), "" if self.view.status == "countdown" else self.cards_home()
        )

    def how_it_ended(self, outcome: Outcome) -> str:
        place, racing = self.view.place, InRace.of(self.view)
        if place and racing.finishers:
            return _("place {place} of {players}").format(place=place, players=racing.finishers)
        # Translators: In a game's label: it has ended.
        return _("no result") if racing.is_over else _("over")

    def at_table(self) -> tuple[list[str], list[str]]:
        if self.view.status == "countdown":
            return [], [races.how_it_goes(self.view.variant)]
        return super().at_table()

    def ends(self) -> str:
        return races.ends(InRace.of(self.view).race_clock.ends_at)


class RacerWords(_InRaceWords):
    def call(self) -> str:
        return _("Your race has begun.")

    def title(self) -> str:
        return races.title(self.view.variant)

    def below_board(self, asides: Asides) -> list[str]:
        guidance = [asides.rivals, self.ends(), *asides.guidance]
        return super().below_board(asides._replace(guidance=guidance))

    def resign_question(self) -> str:
        return _("Resign from this race? You are placed by the cards that you have home now.")


class SimultaneousWords(_InRaceWords):
    def call(self) -> str:
        people = sum(one.is_person for one in self.view.players)
        return _("Your race has begun.") if people > 1 else ""

    def cards_home(self) -> str:
        """An onlooker sees the first seat's cards large, and is told whose they are."""
        whose = races.name_of(self.view.on_turn) if self.view.seat is None else ""
        return dotted(whose, super().cards_home())

    def below_board(self, asides: Asides) -> list[str]:
        view = self.view
        played = [one for one in view.news if one.seat == view.seat]
        return [
            self._scores(),
            self._rivals_cards(),
            small(story.tell(played, view.variant, opens=True)),
            *self.notes(),
            self.ends(),
            f"💨 {bold(say(asides.beaten))}" if asides.beaten else "",
            *asides.guidance,
        ]

    def told(self) -> list[str]:
        return []

    def notes(self) -> list[str]:
        view = self.view
        text = ngettext(
            "{list} offers to stop and count now. It takes everyone's yes.",
            "{list} offer to stop and count now. It takes everyone's yes.",
            len(view.counting),
        )
        names = races.listed(view.players[seat] for seat in view.counting)
        return [text.format(list=names)] if names and view.is_in_play else []

    def _scores(self) -> str:
        seats = zip(SEAT_SYMBOLS, self.view.players, self.view.position.layouts, strict=False)
        return dotted(
            *(
                f"{symbol}\u00a0{races.name_of(player)}\u00a0"
                + (_("resigned") if layout.is_out else bold(str(layout.home)))
                for symbol, player, layout in seats
            )
        )

    def _rivals_cards(self) -> str:
        """Those that the others sent home last."""
        view = self.view
        sent = [o for o in view.recent if o.move.target == FOUNDATION and o.seat != view.seat]
        cards = " ".join(f"{SEAT_SYMBOLS[o.seat]}\u00a0{o.cards[0]}" for o in sent[-_CARDS_TOLD:])
        return small(_("Rivals sent home: {list}").format(list=cards)) if sent else ""

    def resign_question(self) -> str:
        return _("Resign from this race? You are placed last.")

    def count_question(self) -> str:
        if self.view.counting:
            return _("Agree to stop and count? The race ends once everyone has.")
        return _("Offer to stop and count? The race ends once everyone agrees, and computers do.")
