"""Which of a player's games a command means."""

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.game import Game
from solitaire.service.people import Request

_FINISHED = 10
# Games that rest for a day stop counting towards the limit, so there can be more than it.
_RUNNING = 8 * limits.OPEN_GAMES


async def running_games(service: Service, request: Request) -> tuple[list[Game], list[Game]]:
    """Those in the request's channel, and the others. The last played come first."""
    async with service.store.read() as tables:
        games = await tables.games.of_player(request.player.id, "running", _RUNNING)
    return _split(games, request)


async def finished_games(service: Service, request: Request) -> tuple[list[Game], list[Game]]:
    async with service.store.read() as tables:
        games = await tables.games.of_player(request.player.id, "over", _FINISHED)
    return _split(games, request)


def _split(games: list[Game], request: Request) -> tuple[list[Game], list[Game]]:
    here = [game for game in games if game.place.channel_id == request.channel_id]
    return here, [game for game in games if game.place.channel_id != request.channel_id]
