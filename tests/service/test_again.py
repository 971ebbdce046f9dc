"""Again, on the result of a race."""

import asyncio

import pytest

from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.races import course, entering
from solitaire.service.races.model import Terms
from solitaire.service.races.views import race_view
from tests.support.racing import skip_countdown
from tests.support.service import ANN, BEN, request


async def raced(service, asked, rivals, computers):
    race = await entering.call(service, asked, Terms("simultaneous"))
    for rival in rivals:
        await entering.join(service, rival, race.id)
    for speed in computers:
        race = await entering.add_computer(service, asked.player.id, race.id, speed)
    if race.status == "open":
        race = await entering.start(service, asked.player.id, race.id)
    await skip_countdown(service, race.id)
    await execute(service, asked.player, race.games[asked.player.id], Resign())
    service.clock = lambda: race.deadline + 3600
    await course.wake(service, race.id)
    return race.id


@pytest.mark.parametrize(("channel", "computers"), [(10, []), (None, []), (None, ["slow"])])
async def test_two_who_tap_at_once_are_in_one_race(service, channel, computers):
    old = await raced(service, request(ANN, 0)._replace(channel_id=channel), [BEN], computers)
    asked = (request(one, 0)._replace(channel_id=channel) for one in (ANN, BEN))
    anns, bens = await asyncio.gather(*(entering.again(service, one, old) for one in asked))
    race = await race_view(service, anns.id)
    assert anns.id == bens.id and race.status == "open"
    assert len(race.entrants) == 2 + len(computers)


async def test_with_no_channel_a_lone_racer_starts_at_once_and_in_no_new_server(service):
    fills_the_table = ["slow"] * 5
    old = await raced(service, request(ANN, 0)._replace(channel_id=None), [], fills_the_table)
    race = await entering.again(service, request(ANN, 1)._replace(channel_id=None), old)
    assert race.status == "countdown"
    assert (await service.game(race.games[ANN.id])).guild_id == 0
