"""The boards, text and replay of a simultaneous game."""

import io
import random
from dataclasses import replace

import pytest
from PIL import Image

from render.art.shapes import SEAT_OUTLINES
from render.art.theme import NIGHT, PLAIN, THEMES, colours_of
from render.board import draw_board, draw_overview, lay_table
from render.pictures.replay import MAX_REPLAY_BYTES, draw_replay
from render.pictures.rules import draw_guide, example
from render.table.marks import Marks
from render.table.overview import lay_overview
from render.text.board import MAX_ALT_TEXT, alt_text, text_board
from render.text.emblems import SEAT_NAMES, SEAT_SYMBOLS
from solitaire.rules.cards import HEARTS
from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import FOUNDATION, OUT, Move
from solitaire.rules.position import Result
from solitaire.rules.records import Ending, Record
from solitaire.rules.variants import SIMULTANEOUS
from solitaire.rules.view import Played, view_of
from tests.render.pictures import cards, changed_area, opened, with_column, with_seat
from tests.render.races import NAMES, board_after, simultaneous_game
from tests.render.test_theme import contrast
from tests.rules.players import with_hidden_cards_shuffled

RUN = cards("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")


def dealt(seats, seat=0):
    return view_of(numbered_deal(SIMULTANEOUS[seats], 1).start().as_seat(seat))


def test_six_seats_differ_in_symbol_name_shape_and_colour():
    colours = colours_of(PLAIN)
    kinds = (SEAT_SYMBOLS, SEAT_NAMES, SEAT_OUTLINES, colours.emblems, colours.backs)
    assert [len(set(kind)) for kind in kinds] == [6] * 5


@pytest.mark.parametrize("theme", THEMES)
def test_a_count_can_be_read_on_every_seats_colour(theme):
    for colour in colours_of(theme).emblems:
        assert contrast(NIGHT, colour) >= (7 if theme.high_contrast else 4.5), colour


@pytest.mark.parametrize("lay", [lay_table, lay_overview])
@pytest.mark.parametrize("seats", SIMULTANEOUS)
def test_every_foundation_and_the_longest_column_fit_and_nothing_overlaps(seats, lay):
    view = with_column(dealt(seats, seats - 1), 6, 6, RUN, seats - 1)
    table = lay(view, Marks(picked=(6, 7)), PLAIN)
    foundations = [box for suit in table.foundations for box in suit]
    assert len(foundations) == 4 * seats
    piles = foundations + [boxes[0].union(boxes[-1]) for boxes in table.cards.values()]
    for index, box in enumerate(piles):
        assert 0 <= box.x < box.right <= table.scene.width
        assert 0 <= box.y < box.bottom <= table.scene.height
        for other in piles[:index]:
            both = box.union(other)
            assert both.width >= box.width + other.width or both.height >= box.height + other.height


def test_a_board_shows_of_a_rival_only_the_score():
    view = dealt(4, 2)
    board = draw_board(view)
    assert draw_board(with_column(view, 0, 0, RUN, seat=1)) == board
    assert draw_board(with_column(view, 0, 0, RUN, seat=2)) != board
    changed = [with_seat(view, 1, home=9), with_seat(view, 1, is_out=True)]
    changed.append(view._replace(result=Result("blocked", 1)))
    assert len({board, *map(draw_board, changed)}) == 4


def test_hidden_cards_change_nothing():
    position = numbered_deal(SIMULTANEOUS[3], 1).start()
    views = [view_of(position), view_of(with_hidden_cards_shuffled(position, random.Random(1)))]
    for show in (draw_board, draw_overview, text_board, alt_text):
        assert len(set(map(show, views))) == 1


def test_a_rivals_card_is_marked_on_its_foundation_with_their_emblem():
    empty = (0,) * 6
    view = dealt(6)._replace(foundations=(empty, (5, 2, 2, 1, 0, 0), empty, empty))
    box = lay_table(view, Marks(), PLAIN).foundations[HEARTS][2]
    boards = [
        draw_board(view, Marks((Played(seat, Move(3, FOUNDATION), cards("2H")),)))
        for seat in range(1, 6)
    ]
    assert len(set(boards)) == 5
    for board in boards:
        area = changed_area(draw_board(view), board)
        assert area == pytest.approx((box.x, box.y, box.right, box.bottom), abs=8)


def test_a_rivals_other_moves_mark_nothing():
    view, played = dealt(3), (Played(1, Move(3, 1), cards("2H")), Played(2, OUT, ()))
    assert draw_board(view, Marks(played)) == draw_board(view)


def test_the_text_has_the_foundations_the_rivals_counts_and_one_layout():
    view = with_seat(dealt(3, 2), 0, home=7, is_out=True)
    view = view._replace(foundations=((5, 2, 1), (1, 0, 0), (0, 0, 0), (3, 3, 0)))
    lines = text_board(with_column(view, 0, 0, cards("9S 8H"), seat=2)).splitlines()
    assert lines[:5] == [
        "**Simultaneous Solitaire:** 3 players.",
        "**Foundations:** spades 5, 2 and Ace; hearts Ace and 2 more empty; diamonds empty; "
        "clubs 3, 3 and empty.",
        "**Rivals:** 🔵 Circle 7 home, resigned; 🔶 Diamond 0 home.",
        "",
        "**🌸 Flower (you):** 0 of 52 home.",
    ]
    assert (lines[7], len(lines)) == ("**Column 1:** 9 of spades, 8 of hearts.", 14)


def test_the_alt_text_of_the_fullest_table_fits():
    view = dealt(6)._replace(foundations=((12,) * 6,) * 4, result=Result("blocked", None))
    for index in range(7):
        view = with_column(view, index, index, RUN[:12])
    for seat in range(1, 6):
        view = with_seat(view, seat, home=51, is_out=True)
    text = alt_text(view)
    assert len(text) <= MAX_ALT_TEXT
    assert "first place is shared" in text
    assert text.count("2 hearts") == 7


def test_a_replay_ends_on_the_overview_of_its_last_position():
    record = simultaneous_game(6, length=30)
    gif = draw_replay(record)
    frames = Image.open(io.BytesIO(gif))
    frames.seek(frames.n_frames - 1)
    view, marks = board_after(record, 30, 0)
    endings = [opened(draw_overview(view, Marks(marks.played[-n:]))) for n in range(1, 5)]
    last = frames.convert("RGB").crop((0, 0, *endings[0].size))
    assert last.tobytes() in [one.tobytes() for one in endings]
    assert len(gif) < MAX_REPLAY_BYTES


def test_a_replay_shows_names_and_crowns_the_last_player_left():
    record = Record(numbered_deal(SIMULTANEOUS[6], 1), (OUT,) * 5, movers=(0, 1, 2, 4, 5))
    gif = draw_replay(record)
    assert gif == draw_replay(replace(record, ended=Ending("resignation", 3)))
    assert gif != draw_replay(replace(record, ended=Ending("limit", None)))
    assert gif != draw_replay(record, names=NAMES)


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_the_rules_picture_has_a_sound_example(seats):
    view, _ = example(SIMULTANEOUS[seats])
    assert [len(ranks) for ranks in view.foundations] == [seats] * 4
    assert sum(seat.home for seat in view.seats) == sum(map(sum, view.foundations))
    assert len(draw_guide(SIMULTANEOUS[seats])) < 100_000
