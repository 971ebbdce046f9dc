"""Which results are rated, when a rating is settled, and taking a result back."""

import asyncio
from random import Random

import pytest

from solitaire.rules.moves import DRAW, parse_move
from solitaire.service.games.commands import Play, Resign
from solitaire.service.games.execute import execute, take_up
from solitaire.service.players import privacy
from solitaire.service.players.preferences import set_preferences
from solitaire.service.races import course
from solitaire.service.races.views import race_view
from solitaire.service.ratings.model import SHORT_EVERY
from solitaire.service.results import standings
from solitaire.service.results.voiding import results_of, void_result
from tests.support.arranging import arrange
from tests.support.history import all_rows
from tests.support.racing import FIELD, race_of
from tests.support.service import ANN, BEN, CAT, draw, match
from tests.support.tables import table

DAN = FIELD[0]


def let_pass(service, seconds):
    now = service.clock() + seconds
    service.clock = service.monotonic = lambda: now


async def beat(service, winner, loser, guild_id=1, *, after=SHORT_EVERY):
    """A match that is given up after a draw each."""
    let_pass(service, after)
    view = await match(service, winner, loser, guild_id)
    await draw(service, await draw(service, view))
    return await execute(service, loser, view.id, Resign())


async def rating(service, player, guild_id=1):
    return (await standings.stats(service, guild_id, player.id)).rating


async def race(service, players, acting, style="simultaneous", homes=0):
    """All come, and all but the first resign. The first `homes` send ten cards home before."""
    let_pass(service, 600)
    for player in players:
        await set_preferences(service, player.id, autoplay=False)
    view = await race_of(service, players, style)
    for player in players:
        await take_up(service, player, view.games[player.id])
    for number, player in enumerate(players[:homes]):
        game_id = view.games[player.id]
        await arrange(service, game_id, table("klondike", TO_GO_HOME))
        for _ in range(11 - number):
            await execute(service, player, game_id, Play((parse_move("1-f"),)))
    for player in acting:
        await execute(service, player, view.games[player.id], Play((DRAW,)))
    for player in players[style == "simultaneous" :]:
        await execute(service, player, view.games[player.id], Resign())
    await course.wake(service, view.id)
    return await race_view(service, view.id)


TO_GO_HOME = "1: (KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S) AS | 2: (JH QH) KH | home: TH KD KC"


async def test_of_nine_matches_given_up_after_a_draw_one_is_rated(service):
    ended = [await beat(service, ANN, BEN, after=600) for _ in range(9)]
    assert [view.outcome.unrated for view in ended] == [None, *["short"] * 8]
    own = await rating(service, ANN)
    assert (own.skill.rating, own.played, own.provisional) == (1086, 1, True)
    assert (await beat(service, ANN, CAT, after=600)).outcome.ratings
    assert (await beat(service, BEN, ANN)).outcome.ratings


@pytest.mark.parametrize("style", ["same-deal", "simultaneous"])
async def test_two_who_open_a_race_and_resign_are_not_rated(service, style):
    assert (await race(service, [ANN, BEN], [], style)).unrated == "idle"
    assert (await race(service, [ANN, BEN], [ANN], style)).unrated == "idle"
    assert (await standings.ratings(service, 1, ANN.id, "race")).rows == []


async def test_nor_are_two_who_draw_a_card_and_stay_level(service):
    assert (await race(service, [ANN, BEN], [ANN, BEN], "same-deal")).unrated == "level"


async def test_only_those_who_played_are_rated_and_a_third_makes_no_short_race_new(service):
    view = await race(service, [ANN, BEN, CAT], [ANN, BEN])
    changes = [view.placing_of(one.id).rating for one in (ANN, BEN, CAT)]
    assert changes == [(1000, 1086, True), (1000, 954, True), None]
    assert (await race(service, [ANN, BEN, CAT], [ANN, BEN, CAT])).unrated == "short"


async def test_a_race_is_not_short_once_two_have_made_ten_moves_of_progress(service):
    await beat(service, ANN, BEN)
    await beat(service, CAT, DAN, after=60)
    assert (await race(service, [ANN, BEN], [], "same-deal", homes=2)).unrated is None
    # Eleven, ten and nine moves, each of which also turns a card.
    view = await race(service, [FIELD[1], CAT, DAN], [], "same-deal", homes=3)
    assert view.unrated is None and all(one.rating for one in view.placings)
    assert (await race(service, [ANN, BEN], [BEN], "same-deal", homes=1)).unrated == "short"


async def test_a_rating_is_provisional_until_five_results_against_three_people(service):
    for loser in (BEN, BEN, BEN, CAT, CAT):
        await beat(service, ANN, loser)
    assert (await rating(service, ANN)).provisional
    last = await beat(service, DAN, ANN)
    assert [one.provisional for one in last.outcome.ratings] == [True, False]
    for _ in range(2):
        await beat(service, DAN, ANN)
    first, second, *_ = (await standings.ratings(service, 1, ANN.id)).rows
    assert first.player_id == ANN.id and first.skill.rating < second.skill.rating
    for one in await results_of(service, 1, DAN.id, 0, 5):
        await void_result(service, 1, "match", one.id)
    assert (await rating(service, ANN)).provisional and await rating(service, DAN) is None


async def test_voiding_leaves_what_there_would_be_without_the_result(service):
    chance, players = Random(2), [ANN, BEN, CAT, DAN]
    pairs = [chance.sample(players, 2) for _ in range(7)]
    ended = [await beat(service, *pair) for pair in pairs]
    for pair in pairs[:1] + pairs[2:4] + pairs[5:]:
        await beat(service, *pair, guild_id=2)
    assert not await void_result(service, 2, "match", ended[1].id)
    voids = (void_result(service, 1, "match", ended[n].id) for n in (1, 4, 1))
    assert sorted(await asyncio.gather(*voids)) == [False, True, True]
    rows = await all_rows(service.store)
    for name in ("ratings", "rivalries"):
        here, there = (
            [row._asdict() | {"guild_id": 0} for row in rows[name] if row.guild_id == guild_id]
            for guild_id in (1, 2)
        )
        assert here == there != []
    assert sum(row.played for row in rows["tallies"]) == 20
    assert sum(row.won for row in rows["tallies"]) == 10


async def test_voiding_a_race_takes_its_best_along(service):
    view = await race(service, [ANN, BEN], [], "same-deal", homes=2)
    await race(service, [ANN, BEN], [])
    assert await void_result(service, 1, "race", view.id)
    (tally,) = (await standings.stats(service, 1, BEN.id)).tallies
    assert (tally.played, tally.best_home) == (1, 0)
    view = await race_view(service, view.id)
    assert view.unrated == "voided" and not any(one.rating for one in view.placings)
    assert await standings.race_rating(service, 1, ANN.id) is None


@pytest.mark.parametrize("how", ["deleted", "removed"])
async def test_voiding_brings_back_nobody_who_is_gone(service, how):
    first = await beat(service, ANN, BEN)
    await beat(service, CAT, BEN)
    third = await rating(service, CAT)
    assert {"ratings": 1, "finishes": 2}.items() <= (await privacy.summary(service, BEN.id)).items()
    if how == "deleted":
        await privacy.erase(service, BEN.id)
        assert str(BEN.id) not in str(await all_rows(service.store))
    else:
        await standings.remove_results(service, 1, BEN.id)
    assert await void_result(service, 1, "match", first.id)
    assert (await standings.ratings(service, 1, ANN.id)) == ([third], None, [])
    assert await results_of(service, 1, BEN.id, 0, 5) == []
