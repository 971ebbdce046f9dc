"""Matches in places that the bot only visits, and in no place at all."""

from solitaire.service.addresses import NO_SERVER, NO_SHARD, Address, Shards
from solitaire.service.games import timeouts
from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.results.standings import stats
from tests.support.service import ANN, BEN, draw, match

HOME, OTHER = 1, 2
PRIVATE_CHAT = Address(NO_SERVER, 10, visited=NO_SERVER)
VISITED = Address(NO_SERVER, 10, visited=3 << 22)
NOWHERE = Address(NO_SERVER, None)


async def ben_resigns(service, place):
    view = await match(service, at=place)
    while not all(seat.acted for seat in (await service.game(view.id)).seats):
        view = await draw(service, view)
    return (await execute(service, BEN, view.id, Resign())).outcome


async def test_head_to_head_adds_up_over_all_places_and_a_rating_only_in_its_server(service):
    places = Address(HOME, 10), PRIVATE_CHAT, VISITED
    outcomes = [await ben_resigns(service, place) for place in places]
    assert [bool(one.ratings) for one in outcomes] == [True, False, False]
    for place in (HOME, OTHER, NO_SERVER):
        assert (await stats(service, place, ANN.id)).rivalries == [(BEN.id, BEN.name, 3, 0, 0)]
    at_home = await stats(service, HOME, ANN.id, is_own=False)
    assert (at_home.rating.won, at_home.rivalries[0].won) == (1, 3)
    assert (await stats(service, OTHER, ANN.id, is_own=False)).rivalries == []


async def test_a_clock_runs_on_the_shard_of_its_chat_and_outside_chat_on_none(service):
    games = [await match(service, at=place) for place in (PRIVATE_CHAT, VISITED, NOWHERE)]
    shards = [Shards(2, (one,), without=(HOME,)) for one in (0, 1, NO_SHARD)]
    async with service.store.read() as tables:
        assert [await tables.games.on_the_clock(one) for one in shards] == [
            [game.id] for game in games
        ]


async def test_a_match_outside_chat_waits_for_no_warning(service):
    game = await service.game((await match(service, at=NOWHERE)).id)
    while game.status == "running":
        service.clock = lambda at=game.wake_at: at
        await timeouts.wake(service, game.id)
        game = await service.game(game.id)
    assert game.details.outcome.end == "timeout"
