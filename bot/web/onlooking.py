"""Following a race from outside, and being led on to the game that follows one."""

from bot.web import races
from bot.web.line import Line
from bot.web.protocol import Json
from solitaire.service import topics
from solitaire.service.context import Service
from solitaire.service.races.entering import race_in
from solitaire.service.races.onlookers import race_to_follow, shared_game
from solitaire.service.races.views import RaceView
from solitaire.service.watching import watching

BETWEEN_STANDINGS = 2  # seconds


def onward_message(game_id: int) -> Json:
    return {"type": "onward", "game": str(game_id)}


async def follow_race(service: Service, line: Line, viewer: int, shown: RaceView) -> None:
    """Each round asks again whether the viewer is in the server."""
    with watching(service, topics.race(shown.id), pause=BETWEEN_STANDINGS) as changes:
        sent = races.room_message(shown, viewer)
        async for _ in changes:
            race = await race_to_follow(service, viewer, shown.id)
            if shared_game(race) or race.placing_of(viewer):
                await line.send(onward_message(race.id))
                return
            if (message := races.room_message(race, viewer)) != sent:
                await line.send(sent := message)
            if race.status == "over":
                break
            changes.also(map(topics.game, race.games.values()))
            if race.has_computers and race.status == "running":
                changes.again_in(BETWEEN_STANDINGS)
    await lead_to_the_next_race(service, line, shown)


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
