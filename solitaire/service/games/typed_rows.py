"""Playing a typed row of moves, up to the first that can't be played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from solitaire.rules.moves import DRAW, Move, RuleError
from solitaire.rules.typed_moves import Wish, Word, meanings, parse_typed
from solitaire.rules.view import Played
from solitaire.service.context import Service
from solitaire.service.errors import (
    BusyError,
    RefusedError,
    StoreUnavailableError,
    WorkerFailedError,
)
from solitaire.service.games import hints, undo
from solitaire.service.games.change import Change
from solitaire.service.games.execute import Action, act, take
from solitaire.service.games.model import Game
from solitaire.service.games.steps import Step

_TURN_OVER = "A draw ends your turn"
_TURN_ENDED = "You had no useful move left, so your turn was ended for you"
_LATER = "I could not do the rest just now"
_WORDS = {"undo": undo.undo, "redo": undo.redo, "hint": hints.hint}


@dataclass
class Row:
    """How far a row got."""

    game: Game | None = None
    done: list[Played | str] = field(default_factory=list)
    reason: str = ""  # why it stopped early
    choices: Sequence[Move] = ()  # or what the entry at which it stopped could mean

    @property
    def stopped(self) -> bool:
        return bool(self.reason or self.choices)


class _NothingPlayedError(Exception):
    pass


async def play_typed(service: Service, action: Action, text: str) -> Row:
    """Moves next to each other are one step. A refusal of the first entry is raised."""
    row = Row()
    parts: list[list[Wish | Word]] = []
    for are_words, group in groupby(parse_typed(text), _WORDS.__contains__):
        entries = list(group)
        parts += [[entry] for entry in entries] if are_words else [entries]
    try:
        for part in parts:
            if row.stopped:
                return row
            if _ended_turn(row):
                raise RefusedError(_TURN_OVER)
            # Only the last part's board will be shown.
            this = action if part is parts[-1] else action._replace(foresee=None)
            if part[0] in _WORDS:
                row.game = await _WORDS[str(part[0])](service, this)
                row.done.append(str(part[0]))
            else:
                await _play_moves(service, this, part, row)
            # The first part has guarded against repeats and stale boards.
            action = action._replace(interaction_id=None, version=None)
    except (RefusedError, BusyError, WorkerFailedError, StoreUnavailableError) as error:
        if not row.done:
            raise
        row.reason = str(error) if isinstance(error, RefusedError) else _LATER
    return row


def _ended_turn(row: Row) -> bool:
    last = row.done[-1] if row.done else None
    in_match = row.game is not None and row.game.kind == "match"
    return in_match and isinstance(last, Played) and last.move == DRAW


async def _play_moves(
    service: Service, action: Action, entries: Sequence[Wish | Word], row: Row
) -> None:
    played: list[Played] = []

    async def decide(change: Change, _seat: int) -> None:
        step = Step.on(change.game)
        row.reason, row.choices = _follow(step, entries)
        played[:] = (one for one in step.played if not one.automatic)
        if not played:
            row.game = change.game
            raise _NothingPlayedError
        take(change, step)
        if row.choices and change.game.position != step.position:
            row.reason, row.choices = _TURN_ENDED, ()

    try:
        row.game = await act(service, action, decide)
    except _NothingPlayedError:
        if row.reason:
            raise RefusedError(row.reason) from None
    row.done += played


def _follow(step: Step, entries: Sequence[Wish | Word]) -> tuple[str, Sequence[Move]]:
    seat = step.position.turn
    for entry in entries:
        if step.position.result:
            break
        if step.position.turn != seat:
            return _TURN_OVER, ()
        try:
            moves = meanings(step.position, entry) if isinstance(entry, Wish) else [DRAW]
            if len(moves) > 1:
                return "", moves
            step.make(moves)
        except RuleError as error:
            return str(error), ()
    return "", ()
