from functools import cache
from random import Random

import pytest

from render.text.reasons import say
from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import DRAW, parse_line
from solitaire.rules.play import play_all
from solitaire.rules.records import Record
from solitaire.rules.variants import MATCH
from solitaire.solver.advice.coach import coach, hint
from solitaire.solver.advice.match_reasons import why_worse
from solitaire.solver.players.opponent import choose_turn
from solitaire.solver.players.seen import seen_of
from tests.rules.players import with_hidden_cards_shuffled
from tests.solver.test_review import record_from
from tests.support.tables import table


@cache
def hinted_against_easy():
    """Seat 0 follows the hints, which must therefore never go in a circle."""
    deal, moves = numbered_deal(MATCH, 2), []
    position = deal.start()
    while not position.result:
        assert len(moves) < 1000
        more = choose_turn(position, "easy", 0) if position.turn else hint(position).moves
        position, moves = play_all(position, more), [*moves, *more]
    return Record(deal, tuple(moves))


def test_the_weaker_player_is_shown_costly_turns_and_whoever_follows_the_hints_none():
    record = hinted_against_easy()
    found, positions = coach(record), list(record.positions())
    assert found.chances[0] == 0.5 and found.chances[-1] == (positions[-1].result.winner == 0)
    assert len(found.chances) - 1 == record.moves[:-1].count(DRAW) + 1
    assert found.costs[0] < 0.05 < found.costs[1]
    assert not found.mistakes[0] and found.mistakes[1]
    for one in found.mistakes[1]:
        assert one.position == seen_of(positions[one.at]).position and one.position.turn == 1
        assert record.moves[one.at :][: len(one.played)] == one.played != one.better
        assert one.turn == record.moves[: one.at].count(DRAW) + 1
        play_all(positions[one.at], one.better)


@pytest.mark.slow
def test_neither_a_hint_nor_a_verdict_depends_on_cards_that_were_hidden():
    record, chance = hinted_against_easy(), Random(1)
    positions = list(record.positions())
    for position in positions[:-1:5]:
        assert hint(with_hidden_cards_shuffled(position, chance)) == hint(position)
    for one in coach(record).mistakes[1]:
        true = positions[one.at]
        worlds = (true, with_hidden_cards_shuffled(true, chance))
        first, other = (coach(record_from(world, one.played)) for world in worlds)
        assert first.mistakes == other.mistakes and first.costs == other.costs != (0, 0)


@pytest.mark.parametrize(
    ("own", "played", "better", "expected"),
    [
        ("1: 6H", "1-f d", "d", "your 6♥ let their 7♥ and 8♥ go home, and turn a card over."),
        ("1: 6C", "1-f d", "d", "your 6♣ opened a place for their 7♣."),
        ("1: (2C) 9S | 2: TD", "d", "1-2", "you could have turned over a card in column 1."),
        ("2: TD | waste: 9S", "d", "w-2 d", "the draw buried your 9♠ in the waste."),
        ("1: 6S", "d", "1-f d", "you left the one place for 6♠ open to their twin."),
        ("1: 6D | 2: (2C) 5S", "1-f d", "1-3 d", "you still needed 6♦ to put your 5♠ on."),
    ],
)
def test_a_costly_turn_gets_a_reason_that_names_the_cards(own, played, better, expected):
    own += " | 3: 7S | stock: 4C | home: 5H 5C 5S 5D"
    seen = seen_of(table("match", own, "1: (2D) 8H | 2: 7H | 3: (7C 6S) QC | stock: 2H"))
    assert say(why_worse(seen, parse_line(played), parse_line(better), 1)) == expected
