"""The first leg of a match, once the second has taken its place."""

from dataclasses import replace

from solitaire.rules.position import leader
from solitaire.rules.snapshot import unpack_played
from solitaire.rules.view import concealed
from solitaire.service.context import Service
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Outcome
from solitaire.service.games.views import GameView


async def untold_leg(service: Service, view: GameView) -> GameView | None:
    """If chat has yet to be shown how the first leg ended."""
    return await first_leg(service, view) if view.first_leg and not view.first_leg.told else None


async def first_leg(service: Service, view: GameView) -> GameView:
    """A match in its second leg, as it was when the first ended."""
    leg = view.first_leg
    assert leg is not None
    async with service.store.read() as tables:
        position = (await tables.games.event(view.id, leg.head)).position
    assert position is not None
    return replace(
        view,
        position=concealed(position),
        recent=tuple(map(unpack_played, leg.last_moves.split())),
        totals=leg.counts,
        outcome=Outcome(leg.end, leader(leg.counts)),
        first_leg=None,
        void=False,
    )


async def note_leg_told(service: Service, game_id: int) -> None:
    async def decide(change: Change) -> None:
        change.effect = "quiet"
        if leg := change.game.details.first_leg:
            leg.told, leg.last_moves = True, ""

    await change_game(service, game_id, decide)
