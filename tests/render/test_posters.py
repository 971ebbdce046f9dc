from datetime import date

import pytest

from render.pictures.calendar import draw_calendar
from render.pictures.posters import draw_daily_card, draw_result
from render.pictures.rules import draw_guide, example
from render.text.captions import GRADES
from solitaire.rules.cards import DECK
from solitaire.rules.legality import why_not
from solitaire.rules.position import Column, Layout, Position, Result
from solitaire.rules.variants import VARIANTS
from tests.render.pictures import changed_area, dealt, opened, with_seat

FIGURES = (("Moves", "143"), ("Time", "12:07"))
TODAY = date(2027, 2, 10)


@pytest.mark.parametrize("winner", [0, None])
def test_a_solo_result_gives_nothing_of_the_deal_away(winner):
    one, other = (draw_result(dealt("double", n), "Over", FIGURES, winner=winner) for n in (1, 2))
    assert one == other


def test_a_long_headline_and_long_figures_stay_inside_the_picture():
    short = draw_result(dealt("double"), "Over", [("A", "1")] * 4, winner=None)
    long = draw_result(dealt("double"), "Over " * 12, [("Label " * 4, "9" * 20)] * 4, winner=None)
    left, _, right, _ = changed_area(short, long)
    assert 0 < left < right < opened(long).width


def test_a_match_that_was_not_cleared_keeps_its_table_and_shows_the_given_winner():
    view = dealt("match")
    pictures = {draw_result(view, "Resigned", FIGURES, winner=seat) for seat in (0, 1, None)}
    pictures.add(draw_result(dealt("match", 2), "Resigned", FIGURES, winner=0))
    assert len(pictures) == 4


def test_a_cleared_match_shows_the_losers_count():
    view = with_seat(dealt("match"), home=52)._replace(result=Result("cleared", 0))
    one, other = (draw_result(with_seat(view, 1, home=n), "Won", (), winner=0) for n in (40, 41))
    _, top, right, _ = changed_area(one, other)
    assert top < opened(one).height / 2 and right > opened(one).width / 2


def test_a_match_without_a_result_is_called_a_draw_neither_on_the_banner_nor_on_the_table():
    drawn, void = (
        draw_result(dealt("match"), "Over", (), winner=None, void=flag) for flag in (False, True)
    )
    _, top, _, bottom = changed_area(drawn, void)
    assert top < 84 and bottom > opened(void).height / 2


def won_by(name, end, loser="Alice"):
    view = dealt("match")._replace(result=Result(end, 1))
    return draw_result(view, "Over", FIGURES, winner=1, names=(loser, name))


@pytest.mark.parametrize("end", ["cleared", "blocked"])
def test_a_result_names_the_winner(end):
    assert len({won_by(name, end) for name in ("Bob", "Zoë", "Дима", "{name}", "Diamond")}) == 5
    assert won_by("Bob 🎉", end, loser="李") == won_by("Bob", end)


@pytest.mark.parametrize("name", ["李明", "Bob 李", "🎉", " ", ""])
def test_a_name_that_cannot_be_written_gives_way_to_the_emblems(name):
    assert won_by(name, "blocked") == won_by("Diamond", "blocked")


@pytest.mark.parametrize("end", ["cleared", "blocked"])
def test_the_widest_names_stay_inside_the_picture(end):
    one, other = won_by("W" * 32, end), won_by("M" * 24, end)
    left, _, right, _ = changed_area(one, other)
    assert 10 < left < right < opened(one).width - 10


def test_a_daily_card_shows_game_day_and_grade():
    double, harp = VARIANTS["double"], VARIANTS["harp"]
    pictures = {draw_daily_card(double, TODAY, grade) for grade in GRADES}
    pictures.add(draw_daily_card(harp, TODAY, "easy"))
    pictures.add(draw_daily_card(double, date(2027, 2, 11), "easy"))
    assert len(pictures) == 5


def test_a_calendar_reaches_back_three_months_over_a_new_year():
    empty, first = draw_calendar({}, TODAY), date(2026, 11, 1)
    assert len({empty, *(draw_calendar({first: won}, TODAY) for won in (True, False))}) == 3
    assert draw_calendar({date(2026, 10, 31): True}, TODAY) == empty


def test_a_calendar_has_a_title_with_the_name_if_it_can_be_written():
    nameless = draw_calendar({}, TODAY)
    assert len(set(opened(nameless).crop((300, 20, 600, 60)).tobytes())) > 3
    assert draw_calendar({}, TODAY, name="李明") == nameless
    for name in ("Bob", "W" * 32):
        left, _, right, bottom = changed_area(nameless, draw_calendar({}, TODAY, name=name))
        assert 10 < left < right < opened(nameless).width - 10 and bottom < 80


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_example_in_a_guide_is_a_legal_move(variant):
    view, move = example(variant)
    layouts = tuple(
        Layout(tuple(Column(DECK[:down], up) for down, up in seat.columns), DECK[: seat.stock])
        for seat in view.seats
    )
    assert why_not(Position(variant, layouts, view.foundations), move) is None


def test_every_game_has_a_guide_of_its_own():
    assert len({draw_guide(variant) for variant in VARIANTS.values()}) == len(VARIANTS)
