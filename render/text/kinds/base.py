"""What is said of a game, unless its kind says otherwise: that of one player with one layout."""

from collections.abc import Callable
from typing import NamedTuple

from render.text import names, status, story
from render.text.bests import bests_line
from render.text.captions import game_name
from render.text.language import N_, _, ngettext
from render.text.markup import bold, dotted, plain, small
from solitaire.rules.violations import Reason
from solitaire.service.games.model import Outcome
from solitaire.service.games.views import GameView

HEADLINES = {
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
_WENT_BACK = {
    "undo": N_("Undone"),
    "restart": N_("Back at the start. Undo returns to where you were"),
    "rewind": N_("Back where you can win"),
}

Figures = list[tuple[str, str]]


class Poster(NamedTuple):
    """The words of a result's picture."""

    headline: str
    figures: Figures
    summary: str

    @property
    def alt(self) -> str:
        return self.summary + "".join(f". {label}: {value}" for label, value in self.figures)


class Asides(NamedTuple):
    """What a board in chat says beyond the game's own state."""

    guidance: list[str]  # in the middle of a move
    thinking: bool = False
    rivals: str = ""
    beaten: Reason | None = None


class Words:
    def __init__(self, view: GameView) -> None:
        self.view = view

    # Naming it

    def title(self) -> str:
        return game_name(self.view.variant)

    def heading(self) -> str:
        view = self.view
        return dotted(
            bold(self.title()),
            "" if view.private else plain(names.player_name(view, 0)),
            *self.deal_notes(),
            _("practice") if view.practice else "",
            self.cards_home(),
        )

    def subject(self) -> str:
        """Under the headline of a picture."""
        game, number = game_name(self.view.variant), self.view.kind.deal_name
        return _("{game} · deal {number}").format(game=game, number=number) if number else game

    def deal_notes(self) -> list[str]:
        return []

    def cards_home(self) -> str:
        return names.home_of(self.view.position.layout.home, self.view.variant)

    def label(self) -> str:
        """In a list of the viewer's games."""
        return dotted(self.title(), self.own_count())

    def own_count(self) -> str:
        return _("{home} home").format(home=self.view.totals[self.view.seat or 0])

    def how_it_ended(self, outcome: Outcome) -> str:
        """For the viewer, who is one of its players. The counts alone don't say who won."""
        if outcome.end == "resignation":
            return _("you resigned")
        return _("you won") if outcome.end == "cleared" else _("not solved")

    def call(self) -> str:
        """To a player who is elsewhere at the table, if others wait for them. No markdown."""
        return ""

    def whose_turn(self) -> str:
        return ""

    def file_name(self, leg: int) -> str:
        return f"{self.view.variant.key}-{self.view.kind.deal_name or self.view.id}"

    def leg_name(self, leg: int) -> str:
        return ""

    def beyond_the_record(self, written: Callable[[str], str]) -> str:
        """What of the result one record does not show."""
        return ""

    # While it is played

    def above_board(self) -> list[str]:
        """Under the picture, these would push it off a phone's screen."""
        return [self.heading(), *(self.introduction() if self.view.is_new else ())]

    def introduction(self) -> list[str]:
        """For the first moves of a player's first game of its kind."""
        view = self.view
        build = _("Build columns down, red on black; send cards home by suit, Ace to King.")
        draw = names.deal_button() if view.variant.deals_rows else _("Draw")
        return [build, self.how_to_play().format(draw=draw)]

    def how_to_play(self) -> str:
        if self.view.on_turn.preferences.moving == "moves":
            return _("Tap a move, or **{draw}** for new cards. Get them all home to win.")
        return _(
            "Tap a pile, then where it goes, or **{draw}** for new cards. Get them all home to win."
        )

    def below_board(self, asides: Asides) -> list[str]:
        notes = [*self.notes(), status.advice(self.view, thinking=asides.thinking)]
        return [*self.told(), *notes, *asides.guidance]

    def at_table(self) -> tuple[list[str], list[str]]:
        """What was played, and what else the viewer should know."""
        if self.view.status != "running":
            return [], []
        return self.told(), [*self.notes(), status.advice(self.view)]

    def instruction(self) -> str:
        """What the viewer is to do next, in a game that leads them."""
        return ""

    def told(self) -> list[str]:
        view, last = self.view, self.view.line.last
        told = story.last_of(story.tell(view.recent, view.variant, opens=True))
        # Translators: The cards have just been dealt.
        return [small(told or (_(_WENT_BACK[last]) if last in _WENT_BACK else _("Dealt")))]

    def notes(self) -> list[str]:
        return []

    def resign_question(self) -> str:
        return _("Resign this game of {game}?").format(game=self.title())

    def count_question(self) -> str:
        return ""

    # When it is over

    def result_lines(self, outcome: Outcome) -> list[str]:
        scores = *self.score_lines(), bests_line(outcome.bests)
        return [self.heading(), self._verdict(outcome), *scores, small(self._worth())]

    def figure_lines(self, outcome: Outcome) -> list[str]:
        """Those of them that the live table shows in a way of its own."""
        return [self._verdict(outcome), self.time_line(), bests_line(outcome.bests)]

    def _verdict(self, outcome: Outcome) -> str:
        line = self.view.line
        effort = names.effort(line.card_moves, line.undos, line.hints)
        return dotted(bold(_(HEADLINES[outcome.end])), effort)

    def time_line(self) -> str:
        return ""

    def result_at_table(self, outcome: Outcome) -> tuple[str, list[str]]:
        """A headline with no markdown, and what stands under it."""
        return self.poster(outcome).headline, self.result_lines(outcome)

    def score_lines(self) -> list[str]:
        return []

    def _worth(self) -> str:
        if self.view.practice:
            return _("Practice: you knew this deal, so it does not count in `/stats`.")
        # The same words whatever the cause: the bot can't know how a line was come by.
        assisted = _(
            "An assisted win: one with a hint, at great speed, or along a known line. "
            "It counts as a win and keeps a streak, but sets no best and takes no medal."
        )
        return assisted if self.view.assisted else ""

    def last_turns(self) -> list[str]:
        """Under a result's picture."""
        return []

    def has_poster(self, outcome: Outcome) -> bool:
        return True

    def poster(self, outcome: Outcome) -> Poster:
        headline, home = _(HEADLINES[outcome.end]), self.view.totals[0]
        count = ngettext("{home} card home", "{home} cards home", home).format(home=home)
        return Poster(headline, self.figures(), f"{headline} {count}")

    def figures(self) -> Figures:
        line = self.view.line
        effort = {_("Moves"): line.card_moves, _("Undos"): line.undos, _("Hints"): line.hints}
        return [(label, str(number)) for label, number in effort.items()]
