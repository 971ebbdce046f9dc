import random

import pytest

from render import bands
from render.art.theme import PLAIN, THEMES
from render.bands import MAX_BOARD_BYTES, LastBoards
from render.board import draw_board, lay_table
from render.png import Band, join_bands, pack_band, png_size
from render.table.marks import Marks
from solitaire.rules.cards import DECK
from solitaire.rules.variants import VARIANTS
from tests.render.pictures import dealt, opened, with_every_card_dealt, with_seat
from tests.support.boards import boards_of, casual_game


def holds_what_was_painted(png, view, marks, theme):
    painted = lay_table(view, marks, theme).scene.image().convert("RGB")
    return opened(png).tobytes() == painted.tobytes()


@pytest.mark.parametrize("key", VARIANTS)
def test_a_board_is_the_same_whatever_the_games_last_one_was(key):
    chance, theme = random.Random(1), PLAIN
    boards = boards_of(casual_game(VARIANTS[key], 2, 60))
    for view, marks in boards[:30] + chance.sample(boards, 10):
        theme = chance.choice(THEMES[:5:4]) if chance.random() < 0.2 else theme
        assert holds_what_was_painted(draw_board(view, marks, theme, 1), view, marks, theme)


def test_a_crowded_table_stays_within_the_limit_from_board_to_board():
    view = with_every_card_dealt("match", random.Random(3).sample(DECK * 2, 104))
    for turn in (0, 1, 0):
        png = draw_board(view := view._replace(turn=turn), game_id=2)
        assert len(png) <= MAX_BOARD_BYTES and holds_what_was_painted(png, view, Marks(), PLAIN)
    assert any(band.thorough for band in bands._LAST.of(2).values())


def test_a_change_of_turn_redraws_only_the_rail():
    keys, view = [], dealt("match")
    for seat in (0, 1):
        view = with_seat(view, seat, waste=1, waste_top=DECK[seat])
    for turn in (0, 1):
        draw_board(view._replace(turn=turn), game_id=3)
        keys.append(set(bands._LAST.of(3)))
    assert len(keys[1] - keys[0]) == 1


def test_the_size_of_a_png_is_known_before_it_is_joined():
    parts = [pack_band(memoryview(bytes(33)))] * 2
    assert png_size(parts, bytes(6)) == len(join_bands(parts, 10, 6, bytes(6)))


def test_the_game_drawn_longest_ago_makes_room():
    last, board = LastBoards(25_000), {b"key": Band(bytes(10_000), 0, 0, False)}
    for game_id in (1, 2, 1, 1, 3):
        last.keep(game_id, board)
    assert [last.of(game_id) for game_id in (1, 2, 3)] == [board, {}, board]
