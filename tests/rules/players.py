"""Seeded play, for tests that need many positions of the kind that real games reach."""

import random
from functools import cache

from solitaire.rules.cards import DECK
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.mechanics import is_progress
from solitaire.rules.moves import DRAW
from solitaire.rules.play import play
from solitaire.rules.position import Column
from solitaire.rules.variants import VARIANTS
from tests.support.tables import table


@cache
def played_game(game, seed, length=250):
    """The positions and the moves of a player who likes progress but tries everything."""
    chance = random.Random(seed)
    positions, moves = [numbered_deal(VARIANTS[game], seed).start()], []
    while len(moves) < length and (options := legal_moves(positions[-1])):
        good = [move for move in options if is_progress(positions[-1], move)]
        if chance.random() < 0.7:
            options = good or [move for move in options if move == DRAW] or options
        moves.append(chance.choice(options))
        positions.append(play(positions[-1], moves[-1]))
    return positions, moves


def sample(game, *, seeds=4, every=1):
    return [one for seed in range(seeds) for one in played_game(game, seed)[0][::every]]


def with_hidden_cards_shuffled(position, chance):
    """The same game to its player: only cards that were never face up change places."""

    def shuffled(layout):
        hidden = [card for down, _ in layout.columns for card in down]
        hidden += () if layout.stock_seen else layout.stock
        chance.shuffle(hidden)
        columns = tuple(
            Column(tuple(hidden.pop() for _ in down), up) for down, up in layout.columns
        )
        return layout._replace(columns=columns, stock=tuple(hidden) or layout.stock)

    return position._replace(layouts=tuple(map(shuffled, position.layouts)))


def cramped_position(game, seed):
    """A few cards of close ranks with little room, small enough to search to the end."""
    chance, variant = random.Random(seed), VARIANTS[game]
    middle = [card for card in DECK if 5 <= card.rank <= 9]

    def pile(size):
        cards = []
        for _ in range(size):
            fitting = [card for card in middle if cards and card.builds_on(cards[-1])]
            in_order = not (variant.deals_rows and chance.random() < 0.3)
            if cards and in_order and not fitting:
                break
            cards.append(chance.choice(fitting if cards and in_order else middle))
        return " ".join(card.code for card in cards)

    home = [f"{chance.randint(2, 8)}{suit}" for suit in chance.choices("SHDC", k=3)]
    piles = [f"{n}: {chance.choice(['(AS)', ''])} {pile(chance.randint(1, 3))}" for n in (1, 2, 3)]
    piles += ["rest: (AS) 2S", f"home: {' '.join(home)}"]
    if chance.random() < 0.2:
        piles.append("4:")
    if variant.has_reserve:
        piles.append(f"reserve: {pile(chance.randint(0, 2))}")
    elif not variant.deals_rows:
        piles.append(f"waste: {pile(1)} {pile(1)} | redeals: {chance.randint(2, 3)}")
    return table(game, "|".join(piles))
