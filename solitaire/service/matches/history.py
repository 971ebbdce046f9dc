"""The moves of a match that its snapshot no longer holds, read back from its log."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from solitaire.rules.mechanics import draw, shift
from solitaire.rules.moves import DRAW
from solitaire.rules.position import Position
from solitaire.rules.view import Played, concealed, witness
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Event
from solitaire.service.games.steps import line_to
from solitaire.service.games.views import GameView, allowed_view


async def moves_of(
    service: Service, viewer: int, game_id: int
) -> tuple[GameView, list[list[Played]]]:
    """For each leg so far, all that an onlooker has seen.

    Until the end, that leaves out the first of two: its cards are face down again in the second.
    """
    service.spend(limits.READINGS, viewer)
    game = await service.game(game_id)
    view = allowed_view(game, viewer, service.now())
    if not view.kind.draw_ends_turn:
        raise RefusedError(Refusal.NOT_A_MATCH)
    if view.status not in ("running", "over"):
        return view, [[]]
    async with service.store.read() as tables:
        log = await tables.games.log(game_id)
        lines = [line_to(log, leg.head) for leg in kind_of(game).recorded(game)]
        deals = [(await tables.games.event(game_id, line[0].version)).position for line in lines]
    legs = zip(deals, lines, strict=True)
    found = [await asyncio.to_thread(_witnessed, deal, line[1:]) for deal, line in legs]
    return view, [[], found[1]] if len(found) > 1 and view.why_secret else found


def _witnessed(position: Position | None, steps: Sequence[Event]) -> list[Played]:
    assert position is not None
    played = []
    for step in steps:
        for move in step.moves:
            before = position._replace(turn=step.seat or 0)
            position = draw(before) if move == DRAW else shift(before, move)
            played.append(witness(before, move, position, automatic=step.kind != "play"))
    return played


async def as_dealt(service: Service, view: GameView) -> GameView | None:
    """The leg's first view, for a player who has yet to move and would miss what came before."""
    is_seated = view.kind.draw_ends_turn and view.status == "running" and view.seat is not None
    has_moved = any(one.seat == view.seat and not one.automatic for one in view.recent)
    is_whole = view.line.card_moves == sum(one.move != DRAW for one in view.recent)
    if not is_seated or has_moved or not (view.recent and is_whole):
        return None
    root, length = view.line.root, view.line.length - len(view.recent)
    async with service.store.read() as tables:
        position = (await tables.games.event(view.id, root)).position
    assert position is not None
    return replace(
        view,
        version=root,
        position=concealed(position),
        recent=(),
        totals=view.kind.totals(position),
        line=replace(view.line, head=root, last="deal", length=length, undoable=False),
        hint=None,
    )
