"""Games and made-up tables to draw."""

import random
from functools import cache

from render.table.marks import Marks
from solitaire.rules.analysis import useful_moves
from solitaire.rules.cards import CLUBS, DECK, DIAMONDS, HEARTS, KING, SPADES, card_of
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import DRAW, FOUNDATION, Move
from solitaire.rules.play import play
from solitaire.rules.records import Record
from solitaire.rules.variants import Variant
from solitaire.rules.view import ColumnView, View, view_of, witness

FULL_RUN = tuple(
    card_of(rank, (SPADES, HEARTS, CLUBS, DIAMONDS)[rank % 4]) for rank in range(KING, 0, -1)
)


@cache
def casual_game(variant: Variant, number: int, most: int = 200) -> Record:
    """A numbered deal, played by a random useful move until there is none, then a draw."""
    chance, deal = random.Random(number), numbered_deal(variant, number)
    position = deal.start()
    moves: list[Move] = []
    seen = {position}
    while len(moves) < most:
        useful = [move for move in useful_moves(position) if move.source != FOUNDATION]
        fresh = [move for move in useful if play(position, move) not in seen]
        if not fresh and DRAW not in legal_moves(position):
            break
        moves.append(chance.choice(fresh) if fresh else DRAW)
        position = play(position, moves[-1])
        seen.add(position)
    return Record(deal, tuple(moves))


def boards_of(record: Record) -> list[tuple[View, Marks]]:
    """The deal and every board after it, each with its last move marked."""
    positions = list(record.positions())
    return [(view_of(positions[0]), Marks())] + [
        (view_of(after), Marks((witness(before, move, after),)))
        for before, move, after in zip(positions, record.moves, positions[1:], strict=False)
    ]


def with_longest_column(variant: Variant) -> View:
    """A made-up table whose last column is about as long as the game lets one grow."""
    view = view_of(numbered_deal(variant, 1).start())
    loose = tuple(random.Random(1).sample(DECK, 50))
    if variant.moves_groups:
        up = loose
    elif variant.deals_rows:
        up = FULL_RUN + loose[: view.seats[0].stock // len(variant.columns)] + FULL_RUN[5:]
    else:
        up = FULL_RUN
    seats = tuple(
        seat._replace(
            columns=(*seat.columns[:-1], ColumnView(seat.columns[-1].down, up)),
            reserve=FULL_RUN * variant.has_reserve,
        )
        for seat in view.seats
    )
    return view._replace(seats=seats)
