"""A solo game at the table: its time, its bests, and the next deal."""

import pytest

from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.games import views
from solitaire.service.solo.stopwatch import LONGEST_PAUSE
from solitaire.solver.advice.dealer import grade_of, graded_deal, score_of
from solitaire.solver.search.solving import solve
from tests.support.arranging import arrange
from tests.support.dailies import MONDAY_NOON, stock_dailies
from tests.support.service import ANN, BEN
from tests.support.tables import table

LAST_CARD = "1: KS | home: QS KH KD KC | stock:"


async def begin(site, kind="solo", **wish):
    ann = await site.sit(ANN)
    await ann.ask(type="start", kind=kind, variant="klondike", **wish)
    return ann


def wait(site, seconds):
    now = site.service.now() + seconds
    site.service.clock = lambda: now


async def switch(socket, *, runs):
    done = await socket.ask(type="time", game=socket.view["game"], runs=runs)
    assert done["outcome"] == "ok"


async def test_the_time_stops_while_the_player_is_away_and_a_move_starts_it_again(site):
    ann = await begin(site)
    wait(site, 20)
    await switch(ann, runs=False)
    assert (ann.view["figures"]["seconds"], ann.view["figures"]["runs_for"]) == (20, 0)
    wait(site, 300)
    await switch(ann, runs=True)
    wait(site, 5)
    await switch(ann, runs=False)
    wait(site, 300)
    assert (await ann.play("d"))["outcome"] == "ok"
    wait(site, 5000)  # as in chat, which can't tell that its player has left
    await ann.play("d")
    assert ann.view["figures"]["seconds"] == 25 + LONGEST_PAUSE
    ben = await site.sit(BEN)
    assert (await ben.ask(type="time", game=ann.view["game"], runs=False))["outcome"] == "refused"


async def test_the_time_of_a_daily_never_stops_and_a_new_deal_leaves_it_running(site):
    await stock_dailies(site.service.store, 1)
    ann = await begin(site, "daily")
    daily = int(ann.view["game"])
    await switch(ann, runs=False)
    wait(site, 2000)
    await ann.play("d")
    assert (ann.view["figures"]["seconds"], ann.view["figures"]["runs_for"]) == (2000, None)
    await ann.press("New deal")
    assert int(ann.view["game"]) != daily
    assert (await views.view(site.service, ANN.id, daily)).status == "running"


async def test_a_result_has_the_time_and_the_bests_which_a_hinted_win_does_not_set(site):
    notes = []
    for seconds, is_hinted in ((100, False), (130, False), (50, True), (70, False)):
        ann = await begin(site)
        await arrange(site.service, int(ann.view["game"]), table("klondike", LAST_CARD))
        await ann.ask(type="open", game=ann.view["game"])
        wait(site, seconds)
        if is_hinted:
            await ann.command("hint")
        await ann.play("1-f")
        time = ann.view["result"]["figures"][0]
        notes.append((time["value"], time["note"]))
    assert notes == [
        ("1:40", "🏆 New best"),
        ("2:10", "best 1:40"),
        ("0:50", "best 1:40"),
        ("1:10", "🏆 New best"),
    ]
    assert site.service.now() == MONDAY_NOON + 350


async def test_a_new_deal_keeps_the_grade_and_asks_only_once_something_is_played(site):
    def question():
        return next(one["confirm"] for one in ann.view["controls"] if one["name"] == "redeal")

    ann = await begin(site, grade="hard")
    first = int(ann.view["game"])
    assert question() is None
    await ann.play("d")
    assert question()
    await ann.press("New deal")
    assert (await views.view(site.service, ANN.id, first)).status == "over"
    assert "hard" in ann.view["heading"][0]
    await ann.press("Easy")
    deal = (await site.service.game(int(ann.view["game"]))).deal
    assert grade_of("klondike", score_of(deal)) == "easy"


@pytest.mark.slow
@pytest.mark.parametrize("key", ["harp", "milligan-yukon", "miss-milligan"])
def test_a_game_with_no_daily_has_winnable_deals_of_each_grade(key):
    found = [graded_deal(key, grade, 1, 600)[0] for grade in ("easy", "medium", "hard")]
    deals = [numbered_deal(SOLO_VARIANTS[key], number) for number in found]
    easy, medium, hard = map(score_of, deals)
    assert easy > medium > hard
    assert solve(deals[-1].start(), nodes=7000).verdict == "won"
