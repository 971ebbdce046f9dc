"""Which of a player's games a command means."""

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.games.model import Game, Status
from solitaire.service.players.model import Request

_FINISHED = 10
# Games that rest for a day stop counting towards the limit, so there can be more than it.
_RUNNING = 8 * limits.OPEN_GAMES
_DOUBLE_TAP = 10  # seconds


async def games_of(
    service: Service, request: Request, status: Status, most: int = _RUNNING
) -> tuple[list[Game], list[Game]]:
    """Those in the request's channel, and the others. The last played come first."""
    async with service.store.read() as tables:
        games = await tables.games.of_player(request.player.id, status, most)
    here = [game for game in games if game.place.channel_id == request.channel_id]
    return here, [game for game in games if game.place.channel_id != request.channel_id]


async def running_games(service: Service, request: Request) -> tuple[list[Game], list[Game]]:
    return await games_of(service, request, "running")


async def finished_games(service: Service, request: Request) -> tuple[list[Game], list[Game]]:
    return await games_of(service, request, "over", _FINISHED)


async def just_dealt(service: Service, request: Request, like: Game) -> Game | None:
    """A game of the same kind that the player started here a moment ago."""
    here, _ = await running_games(service, request)
    since = max(like.updated_at, service.now() - _DOUBLE_TAP)
    alike = (game for game in here if (game.kind, game.deal.variant) == ("solo", like.deal.variant))
    return next((game for game in alike if game.created_at >= since and game.id > like.id), None)
