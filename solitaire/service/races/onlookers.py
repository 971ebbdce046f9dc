"""Who may follow a race without being in it."""

from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.races.views import RaceView, race_view
from solitaire.service.servers.membership import check_member, right_in
from solitaire.service.servers.model import Right


async def race_to_follow(service: Service, player_id: int, race_id: int) -> RaceView:
    """Its racers, and anyone in its server who can read its channel."""
    race = await race_view(service, race_id)
    if race.placing_of(player_id) is None:
        if not (race.address and race.address.guild_id):
            raise RefusedError(Refusal.NOT_IN_THE_RACE)
        await check_member(service, race.address.guild_id, player_id)
        if await right_in(service, race.address, player_id) is Right.NONE:
            raise RefusedError(Refusal.CHANNEL_IS_HIDDEN)
    return race


def shared_game(race: RaceView) -> int | None:
    """The one that all its racers sit at. A board of one's own has no onlookers."""
    is_shared = all(one.seat is not None for one in race.placings)
    return next(iter(race.games.values()), None) if is_shared else None
