"""Following a race's standings, and leading an onlooker on to the game that follows."""

from collections.abc import Callable

from bot.web import races
from bot.web.line import Line
from bot.web.protocol import Json
from solitaire.service import topics
from solitaire.service.context import Service
from solitaire.service.races.entering import race_in
from solitaire.service.races.onlookers import race_to_follow, shared_game
from solitaire.service.races.views import RaceView
from solitaire.service.watching import watching

_BETWEEN_STANDINGS = 2  # seconds

Show = Callable[[RaceView, int], Json]  # the message for a viewer


def onward_message(game_id: int) -> Json:
    return {"type": "onward", "game": str(game_id)}


async def follow_from_outside(service: Service, line: Line, viewer: int, shown: RaceView) -> None:
    await follow_race(service, line, viewer, shown.id, _outside, _outside(shown, viewer))
    await lead_to_the_next_race(service, line, shown)


def _outside(race: RaceView, viewer: int) -> Json:
    if shared_game(race) or race.placing_of(viewer):
        return onward_message(race.id)
    return races.room_message(race, viewer)


async def follow_race(
    service: Service, line: Line, viewer: int, race_id: int, show: Show, sent: Json | None = None
) -> None:
    """Until it is over. Each round asks again whether the viewer may follow it."""
    with watching(service, topics.race(race_id), pause=_BETWEEN_STANDINGS) as changes:
        async for _ in changes:
            race = await race_to_follow(service, viewer, race_id)
            if (message := show(race, viewer)) != sent:
                await line.send(sent := message)
            if race.status == "over":
                return
            changes.also(map(topics.game, race.games.values()))
            if race.has_computers and race.status == "running":
                changes.again_in(_BETWEEN_STANDINGS)  # their cards go home with no commit


async def lead_to_the_next_race(service: Service, line: Line, race: RaceView) -> None:
    """Of its channel, if one starts after the viewer has opened this one."""
    if race.address is None:
        return
    with watching(service, topics.server(race.address.guild_id)) as changes:
        known = await race_in(service, race.address.channel_id) if race.status == "over" else None
        old = {race.id, known.id} if known and known.status != "open" else {race.id}
        async for _ in changes:
            following = await race_in(service, race.address.channel_id)
            if following and following.id not in old and following.status != "open":
                await line.send(onward_message(following.id))
                return
