import pytest

from render.art.theme import PLAIN
from render.board import draw_board, lay_table
from render.table.marks import Marks, trail_of
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, parse_move
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import Played, view_of
from tests.render.pictures import cards, changed_area, dealt, opened, with_column, with_seat
from tests.support.boards import casual_game, with_longest_column


def played(move, codes, seat=0):
    return Played(seat, parse_move(move), cards(codes))


def marked_area(view, marks):
    return changed_area(draw_board(view), draw_board(view, marks))


def surrounds(area, box):
    margins = (box.x - area[0], box.y - area[1], area[2] - box.right, area[3] - box.bottom)
    return all(0 <= margin <= 8 for margin in margins)


def test_a_card_that_moved_twice_counts_where_it_lies_now():
    moves = (played("d", "7H"), played("w-2", "7H"), played("2-5/2", "8S 7H"), played("5-f", "7H"))
    arrived, home, left = trail_of(moves, VARIANTS["double"])
    assert +arrived == {(0, 4): 1}
    assert list(home.elements()) == list(cards("7H"))
    assert left == {(0, WASTE), (0, 1), (0, 4)}


def test_a_short_last_row_marks_only_the_columns_that_got_a_card():
    trail = trail_of((played("d", "2H 3H 4H 5H"),), VARIANTS["milligan-harp"])
    assert trail.arrived == {(0, column): 1 for column in range(4)}


def test_the_waiting_seat_has_its_draw_marked_on_its_own_waste():
    view = with_seat(dealt("match"), 1, waste=1, waste_top=cards("7H")[0])._replace(turn=0)
    waste = lay_table(view, Marks(), PLAIN).cards[1, WASTE][0]
    assert surrounds(marked_area(view, Marks((played("d", "7H", seat=1),))), waste)


def test_of_twin_foundations_only_one_is_marked():
    view = dealt("double")._replace(foundations=((0, 0), (3, 3), (0, 0), (0, 0)))
    table = lay_table(view, Marks(), PLAIN)
    first, second = table.foundations[1]
    marked = draw_board(view, Marks((played("w-f", "3H"),)))
    beside = (first.x - 3, first.y + 40), (second.right + 2, second.y + 40)
    bare = opened(draw_board(view))
    assert [opened(marked).getpixel(xy) != bare.getpixel(xy) for xy in beside] == [False, True]


def test_last_move_hint_and_pick_differ_in_shape():
    view = with_column(with_column(dealt("klondike"), 0, 0, cards("7H")), 1, 0, cards("8S"))
    box = lay_table(view, Marks(), PLAIN).cards[0, 0][0]
    bare = opened(draw_board(view))

    def strokes(marks):
        """How many pieces the frame has down the card's left side."""
        picture = opened(draw_board(view, marks))
        points = [(box.x - 3, y) for y in range(box.y, box.bottom)]
        line = "".join(" #"[picture.getpixel(point) != bare.getpixel(point)] for point in points)
        return len(line.split())

    assert strokes(Marks((played("3-1", "7H"),))) == 1
    assert strokes(Marks(picked=(0, 1))) == 2
    assert strokes(Marks(hint=parse_move("1-2"))) > 3


@pytest.mark.parametrize("key", VARIANTS)
def test_every_legal_move_has_a_hint_of_its_own(key):
    for position in list(casual_game(VARIANTS[key], 2, 60).positions())[::20]:
        view, moves = view_of(position), legal_moves(position)[-12:]
        pictures = {draw_board(view, Marks(hint=move)) for move in (None, *moves)}
        assert len(pictures) == len(moves) + 1


def test_a_hint_to_draw_shows_stock_and_waste():
    view = dealt("double")
    left, _, right, _ = marked_area(view, Marks(hint=DRAW))
    waste = lay_table(view, Marks(), PLAIN).cards[0, WASTE][0]
    assert left < waste.x - waste.width < waste.right < right


def test_the_arrow_covers_no_index():
    view = with_seat(dealt("double"), waste=1, waste_top=cards("6S")[0])
    view = with_column(view, 5, 2, cards("TS 9H 8S 7D"))
    bare, hinted = (
        opened(draw_board(view, Marks(hint=move))) for move in (None, parse_move("w-6"))
    )
    table = lay_table(view, Marks(), PLAIN)
    for column in range(5):
        box = table.cards[0, column][0]
        for x in (box.x + 6, box.right - 34):
            index = (x, box.y + 4, x + 28, box.y + 30)
            assert hinted.crop(index).tobytes() == bare.crop(index).tobytes()


@pytest.mark.parametrize(("pile", "count"), [(0, 1), (RESERVE, 1), (RESERVE, 13), (FOUNDATION, 1)])
def test_cards_in_hand_are_marked_in_any_pile(pile, count):
    view = with_longest_column(VARIANTS["miss-milligan"])
    table = lay_table(view, Marks(), PLAIN)
    box = table.foundations[-1][-1] if pile == FOUNDATION else table.cards[0, pile][-1]
    _, _, right, bottom = marked_area(view, Marks(picked=(pile, count)))
    assert (right, bottom) == (box.right + 8, box.bottom + 8)


def test_a_pick_in_a_match_is_on_the_side_of_the_seat_on_turn():
    view = dealt("match")
    middle = opened(draw_board(view)).height / 2
    assert marked_area(view._replace(turn=0), Marks(picked=(2, 1)))[3] < middle
    assert marked_area(view._replace(turn=1), Marks(picked=(2, 1)))[1] > middle


def test_a_frame_leaves_the_rank_of_the_card_before_it_clear():
    view = with_longest_column(VARIANTS["double"])
    box = lay_table(view, Marks(), PLAIN).cards[0, 8][-4]
    rank = (box.x, box.y, box.right, box.y + 29)
    bare = opened(draw_board(view)).crop(rank)
    for marks in (Marks(picked=(8, 3)), Marks((played("1-9/3", "3D 2C AH"),))):
        assert opened(draw_board(view, marks)).crop(rank).tobytes() == bare.tobytes()


def test_an_arrow_to_a_foundation_above_its_column_is_straight_and_spares_the_label():
    view = with_column(dealt("milligan-yukon"), 4, 0, cards("KC 9D 4S AH"))
    view = view._replace(foundations=((0, 0), (1, 0), (0, 0), (0, 0)))
    table = lay_table(view, Marks(), PLAIN)
    boxes, label = table.cards[0, 4], table.labels[0, 4]
    picture, x = opened(draw_board(view, Marks(hint=parse_move("5-f")))), boxes[0].centre[0]
    assert len({picture.getpixel((x, y)) for y in range(boxes[0].y, boxes[-1].y + 60)}) == 1
    area = (label.x, label.y, label.right, label.bottom)
    assert picture.crop(area).tobytes() == opened(draw_board(view)).crop(area).tobytes()
