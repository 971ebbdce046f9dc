import datetime
from functools import cache
from random import Random

import pytest

from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import numbered_deal
from solitaire.rules.play import play, play_all
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.solver.advice.dealer import (
    DAILY_VARIANTS,
    check_daily,
    count_card_moves,
    make_daily,
    score_of,
    winnable_deal,
)
from solitaire.solver.search.plans import Plan
from solitaire.solver.search.solving import solve

MONDAY, WEDNESDAY, SATURDAY = (datetime.date(2027, 1, day) for day in (4, 6, 9))
DAYS = (MONDAY, WEDNESDAY, SATURDAY)


@cache
def daily(game, day, secret=b"test"):
    return make_daily(game, day, secret)


@pytest.mark.parametrize(
    ("game", "stock"),
    [("double", "JH 3D 4S TH 2D 6H 5S JH"), ("milligan-harp", "KS 8H KS 3H 4S 2D JS TH")],
)
def test_a_daily_is_the_same_on_every_machine(game, stock):
    [hand] = daily(game, MONDAY).deal.hands
    assert " ".join(card.code for card in hand.stock[:8]) == stock


def test_a_daily_changes_with_the_date_and_the_secret():
    others = [daily("double", MONDAY + datetime.timedelta(7)), daily("double", MONDAY, b"other")]
    assert len({one.deal for one in (daily("double", MONDAY), *others)}) == 3


def test_a_daily_is_made_without_looking_at_a_clock(monkeypatch):
    def no_clock():
        raise AssertionError("The deal would depend on the machine's speed")

    expected = daily("double", MONDAY)
    with monkeypatch.context() as patch:
        for clock in ("process_time", "monotonic", "perf_counter", "time"):
            patch.setattr(f"time.{clock}", no_clock)
        again = make_daily("double", MONDAY, b"test")
    assert again == expected


@pytest.mark.parametrize("game", DAILY_VARIANTS)
@pytest.mark.parametrize("day", DAYS, ids=str)
def test_a_proof_wins_with_safe_cards_going_home_and_without(game, day):
    deal, proof, *_ = daily(game, day)
    assert play_all(deal.start(), proof).result.end == "cleared"
    position, played = autoplay(deal.start())
    while not position.result:
        move = proof[len(played)]
        position, automatic = autoplay(play(position, move))
        played += (move, *automatic)
    assert played == proof


def test_par_is_the_shortest_of_the_lines_that_were_found():
    week = [daily(game, day) for game in DAILY_VARIANTS for day in DAYS]
    saved = [
        count_card_moves(solve(one.deal.start(), nodes=15_000).moves) - count_card_moves(one.proof)
        for one in week
    ]
    assert min(saved) >= 0 and max(saved) > 0


def test_a_proof_cut_short_or_of_another_deal_is_rejected():
    deal, proof, *_ = daily("double", MONDAY)
    assert check_daily(deal, proof)
    assert not check_daily(deal, proof[:-1])
    assert not check_daily(deal, daily("double", SATURDAY).proof)


@pytest.mark.parametrize("game", DAILY_VARIANTS)
def test_the_week_goes_from_easy_to_hard_by_a_measured_score(game):
    easy, medium, hard = week = [daily(game, day) for day in DAYS]
    assert [one.grade for one in week] == ["easy", "medium", "hard"]
    assert easy.score > medium.score > hard.score == score_of(hard.deal)


def test_only_the_three_main_games_have_a_daily():
    with pytest.raises(ValueError, match="harp"):
        make_daily("harp", MONDAY, b"test")


@pytest.mark.parametrize("game", SOLO_VARIANTS)
def test_a_quick_deal_comes_with_a_plan_that_wins_it(game):
    number, plan = winnable_deal(game, Random(game).sample(range(10**9), 8))
    start = numbered_deal(SOLO_VARIANTS[game], number).start()
    assert play_all(start, Plan(plan).line_from(start)).result.end == "cleared"
