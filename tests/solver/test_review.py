from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from render.text import reviews
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import parse_line
from solitaire.rules.play import play, play_all
from solitaire.rules.records import Record
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.reviews.model import solo_review
from solitaire.service.solo.kind import Solo
from solitaire.solver.advice import review
from solitaire.solver.search.plans import Plan, write_plan
from solitaire.solver.search.solving import solve
from tests.support.reviews import BLUNDER, DEAL, SOUND
from tests.support.tables import table


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """So that the cap on positions decides, and not a slow machine."""
    efforts = [(nodes, 60) for nodes, _ in review._EFFORTS]  # noqa: SLF001
    monkeypatch.setattr(review, "_EFFORTS", efforts)


def record_from(position, moves):
    return Record(SimpleNamespace(variant=position.variant, start=lambda: position), tuple(moves))


def searched(record):
    found = review.begin(record, [])
    while not found.is_searched:
        found = review.advance(record, found, 60)
    return review.look_at_hidden_cards(record, found) if found.is_exact else found


@pytest.mark.parametrize("key", ["klondike", "harp", "milligan-harp", "miss-milligan"])
def test_wherever_it_is_stopped_what_it_has_found_holds(key):
    chance, deal = Random(key), numbered_deal(SOLO_VARIANTS[key], 1)
    position, moves = deal.start(), []
    while len(moves) < 300 and (legal := legal_moves(position)):
        moves.append(chance.choice(legal))
        position = play(position, moves[-1])
    record = Record(deal, tuple(moves))
    positions, found = list(record.positions()), review.begin(record, [])
    for _ in range(4):
        found = review.advance(record, found, 60)
        if found.won is not None:
            line = Plan(found.plan).line_from(positions[found.won])
            assert play_all(positions[found.won], line).result
        if found.lost is not None:
            assert solve(positions[found.lost]).verdict == "lost"
    assert found.judged > 0


def test_a_search_without_time_calls_nothing_lost_and_a_known_line_needs_none():
    deal = numbered_deal(SOLO_VARIANTS["klondike"], DEAL)
    line = solve(deal.start()).moves
    record = Record(deal, line[:30])
    found = review.begin(record, [])
    for _ in range(5):
        found = review.advance(record, found, 0)
    assert (found.won, found.lost, found.judged) == (None, None, 0)

    found = review.begin(record, ["", write_plan(deal.start(), line)])
    assert found.is_searched and found.won == 30


def test_a_loss_that_other_hidden_cards_would_have_spared_is_luck():
    deal = numbered_deal(SOLO_VARIANTS["klondike"], DEAL)
    found = searched(Record(deal, parse_line(f"{SOUND} {BLUNDER} d")))
    assert (found.won, found.sight) == (len(SOUND.split()), "luck")


@pytest.mark.parametrize(
    ("sight", "headline"),
    [
        ("open", "Move 1 threw the win away"),
        ("plain", "Move 1 threw the win away"),
        ("luck", "The hidden cards decided it"),
        ("unsure", "Winnable at the start"),
        (None, "Winnable at the start"),  # time ran out before the look at the hidden cards
    ],
)
def test_a_move_is_blamed_only_if_its_player_could_have_known(sight, headline):
    twins = "1: QH | 2: (KS KS KC KC KH KH JH) QH | home: JH TH QS QS QC QC KD KD"
    record = record_from(table("double", twins), parse_line("1-f"))
    view = SimpleNamespace(kind=Solo(), position=record.last_position())
    seen = solo_review(view, record, replace(searched(record), sight=sight), "")
    first, lost, *_ = reviews.verdict(seen)
    assert first == f"**{headline}**" and lost.endswith("the game was lost.")
    assert lost.startswith("❌") == ("threw" in headline)


@pytest.mark.parametrize(("key", "first_lost"), [("klondike", 0), ("milligan-harp", 1)])
def test_a_loss_proven_after_a_row_is_not_put_on_the_move_before_it(key, first_lost):
    record = Record(numbered_deal(SOLO_VARIANTS[key], 1), parse_line("d d"))
    seen = solo_review(SimpleNamespace(kind=Solo()), record, review.Findings(lost=2), "")
    assert seen.lost_from == first_lost
