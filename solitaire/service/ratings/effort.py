"""How much each seat did in a game, which decides whether it is rated."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from solitaire.rules.mechanics import draw, is_progress, shift
from solitaire.rules.moves import DRAW, OUT
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Event, Game
from solitaire.service.games.steps import line_to
from solitaire.service.ports import Tables


class Effort(NamedTuple):
    acted: bool  # by their own hand, with a move or a draw
    progress: int  # moves of progress in the lines that stand


async def efforts_in(tables: Tables, game: Game, unsaved: Sequence[Event] = ()) -> list[Effort]:
    """By seat."""
    log = [*await tables.games.log(game.id), *unsaved]
    progress = Counter[int]()
    for leg in kind_of(game).recorded(game):
        deal, *steps = line_to(log, leg.head)
        if deal.position is None:
            deal = await tables.games.event(game.id, deal.version)
        progress += await asyncio.to_thread(_progress, deal, steps)
    acted = {event.seat for event in log if event.kind == "play" and event.moves != (OUT,)}
    return [Effort(seat in acted, progress[seat]) for seat in range(len(game.seats))]


def _progress(deal: Event, steps: Sequence[Event]) -> Counter[int]:
    position, progress = deal.position, Counter[int]()
    assert position is not None
    for step in steps:
        position = position.as_seat(step.seat or 0)
        for move in step.moves:
            if move != OUT:
                progress[position.turn] += is_progress(position, move)
                position = draw(position) if move == DRAW else shift(position, move)
    return progress
