import asyncio
import dataclasses
import pickle
import random

import pytest

from solitaire.rules.analysis import is_stuck, useful_moves
from solitaire.rules.cards import HIDDEN
from solitaire.rules.legality import card_moves
from solitaire.rules.shortcuts import stock_plays
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import concealed, view_of
from solitaire.service.games import commands
from solitaire.service.games.execute import execute
from solitaire.service.games.views import view, watch
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.solo.start import start_solo
from tests.rules.players import played_game
from tests.support.arranging import arrange
from tests.support.refusals import refused
from tests.support.service import ANN, BEN, draw, match, request
from tests.support.tables import table


@pytest.mark.parametrize("game", VARIANTS)
def test_a_concealed_position_offers_all_that_the_true_one_does(game):
    positions = played_game(game, 0)[0]
    for position in random.Random(0).sample(positions, min(40, len(positions))):
        for offer in (view_of, useful_moves, is_stuck, stock_plays, lambda one: [*card_moves(one)]):
            assert offer(concealed(position)) == offer(position)


async def test_two_matches_that_differ_only_in_hidden_cards_look_the_same(service):
    seen = []
    for hidden in (
        "(KS 2D) 8H | stock: 2C 4S | waste: 9D 5H",
        "(4S 9D) 8H | stock: KS 2D | waste: 2C 5H",
    ):
        game = await match(service)
        await arrange(service, game.id, table("match", f"1: {hidden}", f"3: {hidden}"))
        looks = [await view(service, viewer, game.id) for viewer in (ANN.id, BEN.id, None)]
        seen.append([pickle.dumps(dataclasses.replace(one, id=0).position) for one in looks])
        seen.append([dataclasses.replace(one, id=0, version=0, line=None) for one in looks])
    assert seen[:2] == seen[2:]


async def test_a_challenge_shows_no_card(service):
    call = await challenges.challenge(service, request(ANN), BEN, Terms())
    for layout in call.position.layouts:
        assert set(layout.stock) == {HIDDEN} and not any(up for _, up in layout.columns)


async def test_a_private_game_has_no_onlookers(service):
    game = await start_solo(service, request(ANN), VARIANTS["klondike"], 1, private=True)
    for viewer in (BEN.id, None):
        with refused("someone else's game"):
            await view(service, viewer, game.id)
        with refused("someone else's game"):
            await anext(watch(service, viewer, game.id, 0))


async def test_a_watcher_gets_what_it_has_missed_then_each_change_and_last_the_end(service):
    game = await match(service)
    views = watch(service, None, game.id, after_version=0)

    def next_view():
        return asyncio.wait_for(anext(views), 30)

    assert (await next_view()).version == game.version
    moved = await draw(service, game)
    assert (await next_view()).position == moved.position
    await execute(service, ANN, game.id, commands.Count())
    assert (await next_view()).counting == [0]
    await execute(service, BEN, game.id, commands.Count())
    assert (await next_view()).status == "over"
    await views.aclose()


async def test_a_watcher_that_is_up_to_date_waits(service):
    game = await match(service)
    views = watch(service, ANN.id, game.id, game.version)
    waiting = asyncio.ensure_future(anext(views))
    await view(service, ANN.id, game.id)  # by the end of which it has read the game too
    moved = await draw(service, game)
    assert (await asyncio.wait_for(waiting, 30)).version == moved.version
    await views.aclose()
