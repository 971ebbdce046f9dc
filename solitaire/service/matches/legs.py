"""The first leg of a match, once the second has taken its place."""

from dataclasses import replace

from solitaire.rules.position import leader
from solitaire.rules.snapshot import unpack_played
from solitaire.rules.view import concealed
from solitaire.service.context import Service
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Outcome
from solitaire.service.games.views import GameView
from solitaire.service.matches.kind import Match
from solitaire.service.matches.model import Leg


async def untold_leg(service: Service, view: GameView) -> GameView | None:
    """If chat has yet to be shown how the first leg ended."""
    leg = _first_leg_of(view)
    return await _at_its_end(service, view, leg) if leg and not leg.told else None


async def leg_since(service: Service, view: GameView, before: GameView) -> GameView | None:
    """If the first leg has ended between these two views of a game."""
    leg = _first_leg_of(view)
    return await _at_its_end(service, view, leg) if leg and not _first_leg_of(before) else None


def _first_leg_of(view: GameView) -> Leg | None:
    match = Match.find(view)
    return match.first_leg if match else None


async def _at_its_end(service: Service, view: GameView, leg: Leg) -> GameView:
    """A match in its second leg, as it was when the first ended."""
    async with service.store.read() as tables:
        position = (await tables.games.event(view.id, leg.head)).position
    assert position is not None
    return replace(
        view,
        position=concealed(position),
        recent=tuple(map(unpack_played, leg.last_moves.split())),
        totals=leg.counts,
        outcome=Outcome(leg.end, leader(leg.counts)),
        kind=replace(Match.of(view), first_leg=None),
    )


async def note_leg_told(service: Service, game_id: int) -> None:
    async def decide(change: Change) -> None:
        change.effect = "quiet"
        if leg := Match.of(change.game).first_leg:
            leg.told, leg.last_moves = True, ""

    await change_game(service, game_id, decide)
