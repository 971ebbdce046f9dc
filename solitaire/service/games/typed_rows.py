"""Playing a typed row of moves, up to the first that can't be played."""

from collections.abc import Sequence
from itertools import groupby

from solitaire.rules.moves import DRAW, Move
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import stock_plays
from solitaire.rules.typed_moves import Wish, Word, meanings, parse_typed
from solitaire.rules.view import Played
from solitaire.rules.violations import ReasonError, RuleError, Violation, because
from solitaire.service.context import Service
from solitaire.service.errors import BusyError, Refusal, RefusedError, WorkerFailedError
from solitaire.service.games import commands, hints, undo
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, Game, Row
from solitaire.service.games.play import moves_for, take
from solitaire.service.games.steps import Step

_WORDS = {"undo": undo.undo, "redo": undo.redo, "hint": hints.give}
_SHORTCUTS: dict[object, commands.Moving] = {
    "draw": commands.Play((DRAW,)),
    "all home": commands.AllHome(),
    "next playable": commands.NextPlayable(),
    "play hint": commands.FollowHint(),
}


async def play_row(service: Service, change: Change, seat: int, text: str) -> None:
    """Moves next to each other are one step. A refusal of the first entry is raised."""
    change.row = row = Row()
    # For each column, the cards that the row may not go on from.
    unseen = change.game.fewest_down if kind_of(change.game).stops_rows(change.now) else ()
    try:
        for part in _parts(text):
            if row.stopped:
                break
            _check_goes_on(change.game, seat, row)
            _check_none_turned(change.game.position, unseen)
            if part[0] in _WORDS:
                await _WORDS[str(part[0])](service, change, seat)
                row.done.append(str(part[0]))
            else:
                _play_moves(change, part, row, unseen)
    except ReasonError as error:
        row.reason = error.reason
    except (BusyError, WorkerFailedError):
        if not row.done:
            raise
        row.reason = because(Refusal.REST_FAILED)
    if not row.done:
        if row.reason:
            raise RefusedError(row.reason)
        change.effect = "none"


def _parts(text: str) -> list[list[Wish | Word]]:
    parts: list[list[Wish | Word]] = []
    for are_words, group in groupby(parse_typed(text), _WORDS.__contains__):
        entries = list(group)
        parts += [[entry] for entry in entries] if are_words else [entries]
    return parts


def _check_goes_on(game: Game, seat: int, row: Row) -> None:
    last = row.done[-1] if row.done else None
    if game.status != "running":
        raise RuleError(Violation.GAME_OVER)
    if kind_of(game).draw_ends_turn and isinstance(last, Played) and last.move == DRAW:
        raise RefusedError(Refusal.DRAW_ENDED_TURN)
    if game.position.turn != seat:
        raise RefusedError(Refusal.TURN_ENDED_FOR_YOU)


def _check_none_turned(position: Position, unseen: Sequence[int]) -> None:
    columns = position.layout.columns
    if any(len(columns[index].down) < count for index, count in enumerate(unseen)):
        raise RefusedError(Refusal.NEW_CARD_TURNED)


def _play_moves(
    change: Change, entries: Sequence[Wish | Word], row: Row, unseen: Sequence[int]
) -> None:
    game, step = change.game, Step.on(change.game)
    try:
        for entry in entries:
            if step.position.result or row.choices:
                break
            if step.position.turn != game.position.turn:
                raise RefusedError(Refusal.DRAW_ENDED_TURN)
            _check_none_turned(step.position, unseen)
            if not isinstance(entry, Wish):
                hint = None if step.played else game.details.hint
                step.make(moves_for(step.position, hint, _SHORTCUTS[entry]))
            elif entry.in_stock:
                step.make(_from_stock(step, entry))
            elif len(moves := meanings(step.position, entry)) == 1:
                step.make(moves)
            else:
                row.choices = tuple(moves)
    except ReasonError as error:
        row.reason = error.reason
    if played := [one for one in step.played if not one.automatic]:
        take(change, step)
        row.done += played
        if row.choices and game.position != step.position:
            row.reason, row.choices = because(Refusal.TURN_ENDED_FOR_YOU), ()


def _from_stock(step: Step, wish: Wish) -> Sequence[Move]:
    for offer in stock_plays(step.position):
        if (offer.card, offer.target) == (wish.card, wish.target):
            return offer.moves
    raise RefusedError(Refusal.NOT_ON_OFFER)
