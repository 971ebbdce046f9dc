import json
from collections import Counter
from dataclasses import replace

import pytest

from render.text.reasons import say
from solitaire.rules.cards import DECK, card_of
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import why_not, written_legal_moves
from solitaire.rules.moves import DRAW, OUT, parse_line, parse_move
from solitaire.rules.play import play_as
from solitaire.rules.position import Position, Result
from solitaire.rules.records import Ending, Record, RecordError, parse_record
from solitaire.rules.snapshot import (
    pack,
    pack_deal,
    pack_played,
    unpack,
    unpack_deal,
    unpack_played,
)
from solitaire.rules.variants import SIMULTANEOUS
from solitaire.rules.view import witness
from solitaire.rules.violations import RuleError, Violation
from tests.render.races import simultaneous_game
from tests.support.tables import cards, table

LIVE = "1: AS | rest: KS | stock: 9D 5C"  # could play the Ace at any time
DEAD = "rest: KS | stock: 9D 5C"


def race(*boards):
    """Each seat brings the foundations that its own board shows."""
    seats = [table("klondike", board) for board in boards]
    foundations = tuple(
        tuple(sorted((seat.foundations[suit][0] for seat in seats), reverse=True))
        for suit in range(4)
    )
    return Position(SIMULTANEOUS[len(seats)], tuple(seat.layout for seat in seats), foundations)


def after(position, line):
    for word in line.split():
        seat, move = word.split(":")
        position = play_as(position, int(seat), *parse_line(move))
    return position


def refusal(position, line):
    with pytest.raises(RuleError) as error:
        after(position, line)
    return error.value.reason.code


def test_any_seat_may_act_and_a_drawn_card_can_be_played_at_once():
    position = after(race(LIVE, DEAD, "rest: KS | stock: AH 2H"), "2:d 2:w-f 1:d 2:d 2:w-f")
    assert [layout.home for layout in position.layouts] == [0, 0, 2]


def test_of_two_cards_for_one_place_the_first_has_it():
    position = after(race(f"{LIVE} | home: AH", "1: 2H", "1: 2H"), "2:1-f")
    assert "1:1-f" not in written_legal_moves(position)
    assert position.foundation_tops() == list(cards("2H"))


def test_a_draw_turns_the_waste_over_but_there_is_none_from_nothing():
    position = race(LIVE, "waste: 2S 3S", "rest: KS")
    assert after(position, "1:d").layouts[1].waste == cards("2S")
    assert refusal(position, "2:d") == Violation.NOTHING_TO_DRAW


def test_drawing_for_ever_is_no_stall():
    assert after(race(LIVE, LIVE), "0:d 1:d " * 20).result is None


def test_the_first_with_every_card_home_wins_at_once():
    position = after(race(LIVE, "1: KH | home: QH | count: 51"), "1:1-f")
    assert (position.result, written_legal_moves(position)) == (Result("cleared", 1), [])
    assert refusal(position, "0:1-f") == refusal(position, "0:out") == Violation.GAME_OVER


@pytest.mark.parametrize(("counts", "winner"), [((3, 5, 2), 1), ((5, 5, 2), 0), ((4, 5, 2), None)])
def test_the_move_that_leaves_nobody_progress_blocks_and_the_cards_are_counted(counts, winner):
    boards = (f"{board} | count: {n}" for board, n in zip((LIVE, DEAD, DEAD), counts, strict=True))
    position = after(race(*boards), "1:d")
    assert position.result is None
    assert after(position, "0:1-f").result == Result("blocked", winner)


def test_a_card_deep_in_a_rivals_stock_keeps_the_game_open():
    assert after(race(DEAD, "rest: KS | stock: 9D 5C AH"), "0:d").result is None


def test_one_who_resigns_keeps_their_cards_and_has_no_more_moves():
    start = race(f"{LIVE} | home: AH", LIVE, "1: 2H")
    position = after(start, "0:out 2:1-f")
    assert position.layouts[0] == start.layouts[0]._replace(is_out=True)
    assert {move[0] for move in written_legal_moves(position)} == {"1"}
    assert refusal(position, "0:d") == refusal(position, "0:out") == Violation.HAS_RESIGNED


def test_a_resignation_can_block_the_game_and_forfeits_the_lead():
    position = race(f"{LIVE} | count: 30", f"{DEAD} | count: 2", f"{DEAD} | count: 1")
    assert after(position, "0:out").result == Result("blocked", 1)


def test_the_last_player_left_wins():
    record = Record(numbered_deal(SIMULTANEOUS[3], 1), (OUT, OUT), movers=(2, 0))
    last = record.last_position()
    assert (record.ending(last), written_legal_moves(last)) == (Ending("resignation", 1), [])
    assert refusal(last, "1:d") == refusal(last, "1:out") == Violation.GAME_OVER


def with_a_resignation(seats):
    record = simultaneous_game(seats, length=40)
    return replace(record, moves=(*record.moves, OUT), movers=(*record.movers, 1))


@pytest.mark.parametrize("seats", SIMULTANEOUS)
def test_a_record_survives_being_written_and_read(seats):
    record = replace(with_a_resignation(seats), ended=Ending("limit", seats - 1))
    assert record.to_fields()["moves"][-1] == "1:out"
    assert parse_record(record.to_json()) == record


@pytest.mark.parametrize("seats", SIMULTANEOUS)
def test_a_snapshot_survives_being_packed(seats):
    record = with_a_resignation(seats)
    *_, before, last = record.positions()
    assert unpack_deal(pack_deal(record.deal)) == record.deal
    assert all(unpack(pack(position)) == position for position in record.positions())
    played = witness(before.as_seat(1), OUT, last)
    assert unpack_played(pack_played(played)) == played


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"moves": ["d"]}, "must begin with its seat, 0 to 2"),
        ({"moves": ["3:d"]}, "must begin with its seat"),
        ({"moves": ["-1:d"]}, "must begin with its seat"),
        ({"moves": [0]}, "must begin with its seat"),
        ({"moves": ["0:"]}, "not canonical"),
        ({"moves": ["0:d", "1:1:d"]}, "move 2 .* not canonical"),
        ({"moves": ["1:out", "1:d"]}, r"move 2 \(1:d\) is illegal"),
        ({"moves": ["0:w-f"]}, r"move 1 \(0:w-f\) is illegal"),
        ({"deal": [{}]}, "2 to 6 seats"),
        ({"deal": [{}] * 7}, "2 to 6 seats"),
        ({"deal": [{}] * 2}, "bad deal for seat 0"),
        ({"ended": {"by": "limit", "winner": 3}}, "not a seat"),
    ],
)
def test_a_bad_record_names_its_cause(changes, cause):
    fields = Record(numbered_deal(SIMULTANEOUS[3], 1)).to_fields() | changes
    with pytest.raises(RecordError, match=cause):
        parse_record(json.dumps(fields)).last_position()


def test_only_a_simultaneous_record_knows_out():
    fields = Record(numbered_deal(SIMULTANEOUS[2], 1), (DRAW,)).to_fields()
    with pytest.raises(RecordError, match="not canonical"):
        parse_record(json.dumps(fields | {"variant": "match", "moves": ["out"]}))


@pytest.mark.parametrize("seats", SIMULTANEOUS)
def test_every_card_is_in_exactly_one_place(seats):
    for position in simultaneous_game(seats).positions():
        found = Counter(
            card_of(rank, suit)
            for suit, tops in enumerate(position.foundations)
            for top in tops
            for rank in range(1, top + 1)
        )
        for layout in position.layouts:
            own = [card for down, up in layout.columns for card in down + up]
            own += layout.stock + layout.waste
            assert len(own) == len(set(own)) == 52 - layout.home
            found.update(own)
        assert found == dict.fromkeys(DECK, seats)
    assert min(layout.home for layout in position.layouts) > 0


def test_a_move_to_the_reserve_is_refused_in_words():
    start = numbered_deal(SIMULTANEOUS[3], 1).start()
    assert say(why_not(start, parse_move("1-r"))) == "Simultaneous Solitaire has no reserve."
