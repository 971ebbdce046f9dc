"""What holds in every position of every game, tried on seeded play."""

import random
from collections import Counter

import pytest

from solitaire.rules.analysis import is_stuck, useful_moves
from solitaire.rules.cards import DECK, card_of
from solitaire.rules.legality import legal_moves, why_not
from solitaire.rules.moves import DRAW, FOUNDATION, PILES, Move, parse_move
from solitaire.rules.play import play, play_all
from solitaire.rules.shortcuts import all_home, finish, next_playable, stock_plays
from solitaire.rules.snapshot import pack, unpack
from solitaire.rules.typed_moves import meanings, parse_typed
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import view_of
from solitaire.rules.violations import RuleError
from tests.rules.players import played_game, sample, with_hidden_cards_shuffled

pytestmark = pytest.mark.parametrize("game", VARIANTS)

CONCEIVABLE = [
    DRAW,
    *(Move(a, b, n) for a in PILES.values() for b in PILES.values() for n in range(1, 15)),
    *(Move(FOUNDATION, b, n, card) for card in DECK for b in PILES.values() for n in (1, 2)),
]


def test_no_card_is_lost_or_doubled(game):
    for position in sample(game, every=2):
        home = [
            card_of(rank, suit)
            for suit, tops in enumerate(position.foundations)
            for top in tops
            for rank in range(1, top + 1)
        ]
        found = Counter(home)
        for layout in position.layouts:
            found.update(layout.stock + layout.waste + layout.reserve)
            found.update(card for down, up in layout.columns for card in down + up)
            assert all(up or not down for down, up in layout.columns)
        assert found == Counter(DECK * position.variant.foundations_per_suit)
        assert len(home) == sum(layout.home for layout in position.layouts)


def test_a_move_has_a_refusal_exactly_if_it_is_not_listed(game):
    for position in sample(game, every=45):
        listed = legal_moves(position)
        assert len(listed) == len(set(listed))
        assert {move for move in CONCEIVABLE + listed if not why_not(position, move)} == set(listed)


def test_notation_round_trips_in_a_record_and_typed(game):
    for position in sample(game, every=20):
        for move in legal_moves(position):
            assert parse_move(str(move)) == move
            if move != DRAW:
                assert move in meanings(position, *parse_typed(str(move)))
                exact = str(move) if move.length > 1 else f"{move}/1"
                assert meanings(position, *parse_typed(exact)) == [move]


def test_a_snapshot_round_trips(game):
    for position in sample(game, every=5) + [played_game(game, seed)[0][-1] for seed in range(4)]:
        assert unpack(pack(position)) == position


def test_replaying_all_but_the_last_move_undoes_it(game):
    positions, moves = played_game(game, 0)
    assert play_all(positions[0], moves[:-1]) == positions[-2]


def test_only_a_draw_in_a_match_ends_the_turn_and_no_move_touches_the_other_layout(game):
    positions, moves = played_game(game, 1)
    for before, move, later in zip(positions, moves, positions[1:], strict=False):
        assert (later.turn != before.turn) == (game == "match" and move == DRAW)
        for seat in set(range(len(before.layouts))) - {before.turn}:
            assert view_of(later).seats[seat] == view_of(before).seats[seat]


def test_every_shortcut_is_a_legal_line(game):
    for position in sample(game, every=10):
        for line in (all_home(position), next_playable(position)):
            assert bool(line) == (play_all(position, line) != position)
        for one in stock_plays(position)[:2]:
            assert play_all(position, one.moves[:-1]).layout.waste[-1] == one.card
            assert play(play_all(position, one.moves[:-1]), one.moves[-1]) != position
        if line := finish(position):
            assert play_all(position, line).result.end == "cleared"


def test_nothing_that_a_player_is_told_depends_on_a_hidden_card(game):
    wishes = parse_typed(" ".join(card.code for card in DECK)) + parse_typed(
        "12, 35/2, 7 f, w 4, r 1, f 2, ah 3, 7c f, 5 to 9h, kd to qs"
    )

    def answer(position, wish):
        try:
            return meanings(position, wish)
        except RuleError as error:
            return str(error)

    def told(position):
        return (
            (view_of(position), legal_moves(position), useful_moves(position), is_stuck(position)),
            (all_home(position), finish(position), stock_plays(position)),
            [why_not(position, move) for move in CONCEIVABLE[::11]],
            [answer(position, wish) for wish in wishes],
        )

    chance = random.Random(game)
    for position in sample(game, seeds=2, every=35):
        assert told(with_hidden_cards_shuffled(position, chance)) == told(position)
