"""A few fixed things that a player can say to those at the same game. There is no free text."""

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Reaction, Said
from solitaire.service.games.views import GameView, view_for

_KEPT = 6  # so that a watcher who skips a commit misses none


def may_react(view: GameView) -> bool:
    is_company = sum(player.is_person for player in view.players) > 1
    return view.seat is not None and is_company and view.status in ("running", "over")


async def react(service: Service, player_id: int, game_id: int, reaction: Reaction) -> None:
    """It goes with the game, and so reaches those who sit at another process."""
    service.spend(limits.REACTIONS, player_id)

    async def decide(change: Change) -> None:
        game, seat = change.game, change.game.own_seat(player_id)
        if not may_react(view_for(game, player_id, change.now)):
            raise RefusedError(Refusal.NOT_ON_OFFER)
        said = Said(game.revision + 1, seat, reaction)
        game.details.said, change.effect = [*game.details.said, said][-_KEPT:], "quiet"

    await change_game(service, game_id, decide)
