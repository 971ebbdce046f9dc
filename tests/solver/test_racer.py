from random import Random

import pytest

from solitaire.rules.deals import numbered_deal, secret_seed
from solitaire.rules.variants import SIMULTANEOUS, SOLO_VARIANTS
from solitaire.solver.players import racer
from solitaire.solver.search.solving import solve


@pytest.mark.parametrize("key", SOLO_VARIANTS)
def test_a_computer_plays_any_solo_game_until_its_time_is_up(key):
    played = racer.attempt(numbered_deal(SOLO_VARIANTS[key], 6), "quick", 180, seed=1)
    assert played.home > 0 and played.reached == sorted(played.reached)
    assert played.reached[-1] <= played.stopped <= 180


def test_the_speeds_differ_in_time_alone():
    deal = numbered_deal(SOLO_VARIANTS["klondike"], 6)
    slow, steady, quick = (racer.attempt(deal, speed, 3600, seed=1) for speed in racer.PACES)
    assert slow.home == steady.home == quick.home and slow.stopped > steady.stopped > quick.stopped


@pytest.mark.parametrize("variant", [SOLO_VARIANTS["klondike"], SIMULTANEOUS[3]])
def test_hidden_cards_change_no_choice(variant):
    for number in range(30):
        position = numbered_deal(variant, number).start()
        layouts = tuple(
            one._replace(
                stock=one.stock[::-1],
                columns=tuple(column._replace(down=column.down[::-1]) for column in one.columns),
            )
            for one in position.layouts
        )
        other = position._replace(layouts=layouts)
        assert racer.choices(position, Random(1)) == racer.choices(other, Random(1))


def test_a_race_deal_can_be_won_and_is_another_each_time():
    first, second = (racer.first_winnable_deal("klondike", secret_seed()) for _ in range(2))
    assert first != second and solve(first.start()).verdict == "won"
