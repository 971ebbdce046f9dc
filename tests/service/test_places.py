"""Matches in places that the bot only visits."""

from solitaire.service.addresses import PRIVATE_CHAT, Shards
from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.results.standings import stats
from tests.support.service import ANN, BEN, draw, match

HOME, OTHER = 1, 2
VISITED = -(3 << 22)


async def ben_resigns(service, guild_id):
    view = await match(service, guild_id=guild_id)
    while not all(seat.acted for seat in (await service.game(view.id)).seats):
        view = await draw(service, view)
    return (await execute(service, BEN, view.id, Resign())).outcome


async def test_head_to_head_adds_up_over_all_places_and_a_rating_only_in_its_server(service):
    outcomes = [await ben_resigns(service, place) for place in (HOME, PRIVATE_CHAT, VISITED)]
    assert [bool(one.ratings) for one in outcomes] == [True, False, False]
    for place in (HOME, OTHER, PRIVATE_CHAT):
        assert (await stats(service, place, ANN.id)).rivalries == [(BEN.id, BEN.name, 3, 0, 0)]
    at_home = await stats(service, HOME, ANN.id, is_own=False)
    assert (at_home.rating.won, at_home.rivalries[0].won) == (1, 3)
    assert (await stats(service, OTHER, ANN.id, is_own=False)).rivalries == []


async def test_a_visited_servers_clock_runs_on_its_shard_and_a_chats_on_the_first(service):
    games = [await match(service, guild_id=PRIVATE_CHAT)]
    games += [await match(service, guild_id=VISITED)]
    async with service.store.read() as tables:
        found = [await tables.games.on_the_clock(Shards(2, (shard,))) for shard in (0, 1)]
    assert found == [[game.id] for game in games]
