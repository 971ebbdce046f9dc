import asyncio

from solitaire.service.addresses import NO_SERVER, Address, Shards
from solitaire.service.games import displays
from tests.support.service import draw, match


async def due(service, later=0):
    async with service.store.read() as tables:
        return await tables.displays.due(Shards(), service.now() + later, 10)


async def test_a_commit_makes_a_display_due_until_it_has_caught_up_with_that_commit(service):
    game = await match(service)
    moved = await draw(service, game)
    await displays.note_caught_up(service, [displays.caught_up(game)])
    assert await due(service) == [game.board]
    await displays.note_caught_up(service, [displays.caught_up(moved)])
    assert await due(service, 59) == [] and await due(service, 60) == [game.board]  # for its ping


async def test_a_game_from_the_table_that_is_asked_for_in_two_channels_at_once_has_one(service):
    game = await match(service, at=Address(NO_SERVER, None))
    asked = (displays.display_for(service, game, Address(1, channel)) for channel in (10, 11))
    first, second = await asyncio.gather(*asked)
    assert first == second == await displays.display_of(service, game.id)


async def test_a_failing_display_is_tried_ever_later_but_a_new_move_at_once(service):
    game = await match(service)
    for pause in (30, 60, 120):
        await displays.put_off(service, await displays.display_of(service, game.id))
        assert await due(service, pause - 1) == [] and await due(service, pause) == [game.board]
    failing = await displays.display_of(service, game.id)
    await draw(service, game)
    await displays.put_off(service, failing)
    assert await due(service) == [game.board]
