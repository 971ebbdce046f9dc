"""A match on a set deal, in which each move is shown and no other is taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from solitaire.rules.moves import FOUNDATION
from solitaire.rules.position import Position
from solitaire.rules.view import Played
from solitaire.rules.violations import because
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands, steps
from solitaire.service.games.kind import Lacking
from solitaire.service.games.model import Change, GivenHint
from solitaire.service.games.steps import Step
from solitaire.service.lessons.script import TASKS, Task
from solitaire.service.matches.kind import Match
from solitaire.service.players.model import Player

_LEARNER = 0  # the seat


@dataclass(kw_only=True)
class Lesson(Match):
    key = "lesson"
    stranger = Refusal.NOT_YOUR_GAME
    lacking: ClassVar[Lacking] = dict.fromkeys(
        (
            *(commands.Hint, commands.FollowHint, commands.Undo, commands.Redo),
            *(commands.Restart, commands.Rewind, commands.Count, commands.AllHome),
        ),
        Refusal.NOT_IN_THE_LESSON,
    )
    aids = ()
    sequel = "computer"
    way_out = "skip"
    has_review = False
    stays_in_channel = False

    done: int = 0  # tasks

    @property
    def task(self) -> Task:
        return TASKS[self.done]

    def further_offers(self, players: Sequence[Player]) -> list[str]:
        return ["lesson"]

    def stepped(self, change: Change, before: Position, played: Sequence[Played]) -> None:
        for one in played if before.turn == _LEARNER else ():
            if one.move != self.task.move:
                is_gift = self.task.point == "hold" and one.move.target == FOUNDATION
                raise RefusedError(Refusal.HOLD_IT_BACK if is_gift else Refusal.NOT_IN_THE_LESSON)
            self.done += 1

    def go_on(self, change: Change) -> None:
        game = change.game
        if game.status != "running":
            return
        if game.position.turn != _LEARNER:
            steps.append(change, Step(game.position).make(TASKS[self.done - 1].reply), "play")
        # A hint is what both boards mark.
        game.details.hint = GivenHint(
            "won", str(self.task.move), because(Refusal.NOT_IN_THE_LESSON)
        )
