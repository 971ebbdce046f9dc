import random

import pytest

from render.table.fanning import fan_out
from solitaire.rules.cards import DECK
from solitaire.rules.view import ColumnView
from tests.support.boards import FULL_RUN


def rows_of(fan):
    return [row for lane in fan.lanes for row in lane]


def test_a_column_that_fits_has_a_row_for_each_card():
    assert [len(row) for row in rows_of(fan_out(ColumnView(3, FULL_RUN), 600))] == [1] * 13


def test_a_run_folds_no_more_than_it_has_to():
    assert [len(row) for row in rows_of(fan_out(ColumnView(0, FULL_RUN), 384))] == [1, 3] + [1] * 9


def test_the_card_in_hand_is_not_folded():
    for index in range(13):
        fan = fan_out(ColumnView(6, FULL_RUN), 324, frozenset({index}))
        assert len(fan.lanes) == 1
        assert range(index, index + 1) in rows_of(fan)


@pytest.mark.parametrize("seed", range(30))
def test_only_the_inside_of_a_run_is_folded(seed):
    chance, up = random.Random(seed), ()
    for _ in range(chance.randrange(1, 6)):
        up += FULL_RUN[chance.randrange(13) :] + tuple(chance.sample(DECK, chance.randrange(6)))
    rows = rows_of(fan_out(ColumnView(chance.randrange(8), up), 500))
    assert [index for row in rows for index in row] == list(range(len(up)))
    for row in rows:
        if len(row) > 1:
            assert row.start > 0
            assert all(up[i].builds_on(up[i - 1]) for i in range(row.start, row.stop + 1))
