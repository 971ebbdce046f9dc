"""A player's games, and where each is shown."""

from typing import NamedTuple

from solitaire.service import limits
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.games.model import Status
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import Request, has_guest

_FINISHED = 10
# Games that rest for a day stop counting towards the limit, so there can be more than it.
_RUNNING = 8 * limits.OPEN_GAMES
_DOUBLE_TAP = 10  # seconds


class Listed(NamedTuple):
    view: GameView
    address: Address | None

    def is_in(self, channel_id: int | None) -> bool:
        return self.address is not None and self.address.channel_id == channel_id


async def list_games(
    service: Service, player_id: int, status: Status, most: int = _RUNNING
) -> list[Listed]:
    """Those that changed last come first."""
    async with service.store.read() as tables:
        games = await tables.games.of_player(player_id, status, most)
        addresses = await tables.displays.addresses([game.id for game in games])
    views = (view_for(game, player_id, service.now()) for game in games)
    return [Listed(view, addresses.get(view.board)) for view in views]


async def live_games(service: Service, player_id: int) -> list[GameView]:
    """Those that are offered, about to begin or under way."""
    games = []
    async with service.store.read() as tables:
        for status in ("invited", "countdown", "running"):
            games += await tables.games.of_player(player_id, status, limits.OPEN_GAMES)
    return [view_for(game, player_id, service.now()) for game in games]


async def games_of(
    service: Service, request: Request, status: Status
) -> tuple[list[Listed], list[Listed]]:
    """Those in the request's channel, and the others. Those last played come first."""
    most = _FINISHED if status == "over" else _RUNNING
    games = await list_games(service, request.player.id, status, most)
    games = [one for one in games if not has_guest(one.view.players)]  # nothing of theirs is posted
    if status == "running":
        games.sort(key=lambda one: one.view.touched_at, reverse=True)
    here = [one for one in games if one.is_in(request.channel_id)]
    return here, [one for one in games if not one.is_in(request.channel_id)]


async def just_dealt(service: Service, request: Request, like: GameView) -> Listed | None:
    """A solo game of the same kind that the player started here a moment ago."""
    here, _ = await games_of(service, request, "running")
    since = max(like.updated_at, service.now() - _DOUBLE_TAP)
    for one in here:
        view = one.view
        is_alike = view.variant == like.variant and view.kind.key == like.kind.key
        if is_alike and view.created_at >= since and view.id > like.id:
            return one
    return None
