import pytest

from solitaire.rules.moves import format_line
from solitaire.rules.shortcuts import all_home, finish, next_playable, stock_plays
from tests.support.tables import table


@pytest.mark.parametrize(
    ("game", "board", "line"),
    [
        ("double", "1: 8H | stock: 2S 7C 3S", "d d"),
        ("double", "1: 8H | stock: 2S 3S | waste: 7C", "d d"),  # never past the end of a pass
        ("double", "1: 8H | waste: 2S 7C 3S", "d d d"),
        ("harp", "1: 8H | waste: 7C 3S | redeals: 3", ""),
        ("milligan-harp", "stock: 2S", ""),
        ("match", "stock: 2S AS", ""),
    ],
)
def test_drawing_to_the_next_card_that_fits(game, board, line):
    assert format_line(next_playable(table(game, board))) == line


@pytest.mark.parametrize(
    ("game", "board", "lines"),
    [
        ("double", "1: 8H | stock: 7C", []),  # not seen yet
        ("double", "1: 8H | stock: 2S 7C 7C | redeals: 1", ["d d w-1"]),
        ("double", "1: 2H | stock: 9S | waste: AS 5D | redeals: 1", ["d d d w-f", "d d d w-1"]),
        ("double", "1: 8H | waste: KS 7C", ["d d w-2"]),
        ("harp", "1: 8H | stock: 7C | waste: 7S 5D | redeals: 3", ["d w-1"]),
        ("match", "1: 8H | waste: 7C 5D", []),
    ],
)
def test_playing_a_seen_card_from_the_stock(game, board, lines):
    assert [format_line(one.moves) for one in stock_plays(table(game, board))] == lines


def test_all_home_stops_at_a_card_that_it_turns_over():
    position = table("double", "1: (4S) 3S AS | waste: 9D 2S")
    assert format_line(all_home(position)) == "1-f w-f 1-f"


@pytest.mark.parametrize(
    ("board", "line"),
    [
        ("1: KS QS JS", "1-f 1-f 1-f"),
        ("1: KS | waste: JS QS", "d d w-f d w-f 1-f"),
        ("1: (KS) QS JS", ""),
        ("1: KS QS | stock: JS", ""),
        ("1: JS QS KS", ""),
    ],
)
def test_a_game_is_finished_only_if_every_card_is_known_and_just_has_to_go_home(board, line):
    assert format_line(finish(table("klondike", f"{board} | home: TS KH KD KC"))) == line
