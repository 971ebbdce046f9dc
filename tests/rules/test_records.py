import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import numbered_deal
from solitaire.rules.records import (
    MAX_RECORD_BYTES,
    MAX_RECORD_MOVES,
    Ending,
    Record,
    RecordError,
    parse_record,
)
from solitaire.rules.variants import VARIANTS
from tests.rules.players import played_game

GOOD = Record(numbered_deal(VARIANTS["klondike"], 1)).to_json()
HAND = json.loads(GOOD)["deal"][0]


def changed(**fields):
    return json.dumps(json.loads(GOOD) | fields)


@pytest.mark.parametrize("game", VARIANTS)
def test_a_record_round_trips_and_replays_to_the_same_positions(game):
    positions, moves = played_game(game, 2)
    deal = numbered_deal(VARIANTS[game], 2)
    record = Record(deal, tuple(moves), Ending("resignation", None), {"players": ["Zoë"]})
    assert parse_record(record.to_json()) == record
    assert list(record.positions()) == positions


def test_a_column_lists_its_buried_card_first_and_the_stock_its_next_card():
    layout = parse_record(changed(moves=["d"])).last_position().layout
    assert layout.columns[2].up[0].code == HAND["columns"][2][-1]
    assert layout.waste[0].code == HAND["stock"][0]


def test_with_autoplay_safe_cards_go_home_before_each_position():
    record = parse_record(changed(moves=["d"] * 24))
    positions = list(record.positions(autoplay=True))
    assert positions[-1].layout.home > record.last_position().layout.home
    assert all(autoplay(position)[1] == () for position in positions)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_is_read_however_an_editor_saved_it(encoding):
    text = json.dumps(json.loads(GOOD), indent="\t").replace("\n", "\r\n")
    assert parse_record(text.encode(encoding)) == parse_record(GOOD)


BAD = [
    ("not JSON", b""),
    ("not JSON: Expecting", GOOD[:-1]),
    ("not UTF-8 or UTF-16", b"\x89PNG\r\n"),
    ("not JSON", '{"format": ' + "9" * 5000 + "x}"),
    ("must be a JSON object", "[]"),
    ("too large: the limit is 2,000,000 bytes", b" " * (MAX_RECORD_BYTES + 1)),
    ("too large: the limit is 100,000 moves", changed(moves=["d"] * (MAX_RECORD_MOVES + 1))),
    ("nested too deeply", "[" * 100_000),
    ('has no "variant"', '{"format": 1}'),
    ("format 2 is not supported", changed(format=2)),
    ("format true is not supported", changed(format=True)),
    ('unknown variant "spider"', changed(variant="spider")),
    ("must list 2 seat", changed(variant="match")),
    ("double has columns of 1, 2, 3", changed(variant="double")),
    ('needs a list of "columns"', changed(deal=[[]])),
    ("the stock must be a list", changed(deal=[HAND | {"stock": None}])),
    ('holds "10H", which is not a card', GOOD.replace('"TH"', '"10H"')),
    ("wrong cards: it has 2 of AS, 0 of TH", GOOD.replace('"TH"', '"AS"')),
    ("seat 1: wrong cards", changed(variant="match", deal=[HAND, HAND | {"stock": []}])),
    ('"moves" must be a list', changed(moves="d d")),
    ('move 2 ("51") is not canonical', changed(moves=["d", "51"])),
    ("move 2 (1-9) is illegal", changed(moves=["d", "1-9"])),
    ('"ended" needs a "by"', changed(ended={"by": "boredom"})),
    ("the winner 1, which is not a seat", changed(ended={"by": "timeout", "winner": 1})),
]


@pytest.mark.parametrize(("cause", "source"), BAD, ids=[cause for cause, _ in BAD])
def test_a_bad_record_gets_a_message_that_names_the_cause(cause, source):
    with pytest.raises(RecordError, match=re.escape(cause)):
        parse_record(source).last_position()


def test_brackets_in_a_string_are_not_nesting():
    note = '\\"' + "[" * 50
    assert parse_record(changed(note=note)).extra == {"note": note}


WORDS = st.sampled_from(
    ["d", "w-f", "1-2/9", "fAS-1", "r-r", "AS", "match", "by", "winner", "limit"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
KEYS = st.sampled_from(["format", "variant", "deal", "moves", "ended"])


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.binary()
    | st.builds(lambda key, value: changed(**{key: value}), KEYS, VALUES)
    | st.builds(lambda k, v: changed(deal=[HAND | {k: v}]), st.sampled_from(list(HAND)), VALUES)
    | st.builds(lambda at, text: GOOD[:at] + text + GOOD[at + 1 :], st.integers(0, 420), st.text())
)
@pytest.mark.slow
def test_any_input_replays_or_gets_one_short_line(source):
    try:
        assert parse_record(source).last_position().variant.key == "klondike"
    except RecordError as error:
        assert re.fullmatch(r".{10,200}", str(error))
