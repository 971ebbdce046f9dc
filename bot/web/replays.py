"""A finished game as its deal and its moves, for the page to step through."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.web.protocol import Json
from bot.web.views import seat_of, step_of
from render.text.language import _
from render.text.words import words_of
from solitaire.rules.records import Record
from solitaire.rules.view import concealed, witness
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.games import exports
from solitaire.service.games.views import GameView


async def replay_message(service: Service, viewer: int, game_id: int) -> Json:
    service.spend(limits.REVIEWS, viewer)
    view, records = await exports.replay(service, viewer, game_id)
    return await service.workers.posters.run(_message, view, records)


def _message(view: GameView, records: Sequence[Record]) -> Json:
    return {
        "type": "replay",
        "game": str(view.id),
        "legs": [_leg(view, number, record) for number, record in enumerate(records)],
        "take_up": _("Play from here") if view.kind.draw_ends_turn else None,
    }


def _leg(view: GameView, number: int, record: Record) -> Json:
    positions = list(record.positions())
    dealt = replace(view, position=concealed(positions[0]))
    movers = record.movers or [position.turn for position in positions[:-1]]
    steps = zip(pairwise(positions), movers, record.moves, strict=True)
    return {
        "name": words_of(view).leg_name(number),
        "seats": [seat_of(dealt, seat) | {"stock_note": ""} for seat in range(len(view.players))],
        "steps": [
            step_of(view, witness(before.as_seat(seat), move, after), is_told=True)
            for (before, after), seat, move in steps
        ],
    }
