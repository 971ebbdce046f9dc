"""How cards change places. Nothing here checks a move or ends a game: see `play`."""

from solitaire.rules.cards import Card
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move, is_column
from solitaire.rules.position import Column, Layout, Position


def turns_card(position: Position, move: Move) -> bool:
    """Whether a legal move uncovers a face-down card."""
    if not is_column(move.source):
        return False
    down, up = position.layout.columns[move.source]
    return bool(down) and move.length == len(up)


def is_progress(position: Position, move: Move) -> bool:
    if move == DRAW:
        return False
    return move.target == FOUNDATION or move.source == WASTE or turns_card(position, move)


def shift(position: Position, move: Move) -> Position:
    """Carry out a legal card move."""
    variant, layouts, foundations, turn, held, result = position
    layout = layouts[turn]
    columns = list(layout.columns)
    _, stock, waste, reserve, home, redeals, idle_draws, _ = layout
    source, target, length, card = move

    if card:
        cards: tuple[Card, ...] = (card,)
        foundations = _restack(foundations, card.suit, card.rank, card.rank - 1)
        home -= 1
    elif source == WASTE:
        waste, cards = waste[:-1], waste[-1:]
    elif source == RESERVE:
        reserve, cards = reserve[:-length], reserve[-length:]
    else:
        down, up = columns[source]
        up, cards = up[:-length], up[-length:]
        columns[source] = Column(down, up) if up else Column(down[:-1], down[-1:])

    if target == FOUNDATION:
        foundations = _restack(foundations, cards[0].suit, cards[0].rank - 1, cards[0].rank)
        home += 1
    elif target == RESERVE:
        reserve = cards
    else:
        down, up = columns[target]
        columns[target] = Column(down, up + cards)

    if card:
        held |= {target}
    elif held:
        held -= {source, target}
    layout = Layout(tuple(columns), stock, waste, reserve, home, redeals, idle_draws)
    layouts = (*layouts[:turn], layout, *layouts[turn + 1 :])
    return Position(variant, layouts, foundations, turn, held, result)


def draw(position: Position) -> Position:
    """Carry out a legal `d`: a row, a card, or turning the waste over."""
    variant, layouts, foundations, turn, _, result = position
    columns, stock, waste, reserve, home, redeals, idle_draws, _ = layouts[turn]
    if variant.deals_rows:
        columns = tuple(
            Column(down, up + stock[index : index + 1]) for index, (down, up) in enumerate(columns)
        )
        stock = stock[len(columns) :]
    else:
        turns_over = not stock and bool(waste)
        if turns_over:
            stock, waste, redeals = waste, (), redeals + 1
        if variant.is_match or not turns_over:
            stock, waste = stock[1:], waste + stock[:1]
    layout = Layout(columns, stock, waste, reserve, home, redeals, idle_draws)
    layouts = (*layouts[:turn], layout, *layouts[turn + 1 :])
    return Position(variant, layouts, foundations, turn, frozenset(), result)


def pass_turn(position: Position) -> Position:
    """After a draw in a match."""
    layout = position.layout
    position = position.with_layout(layout._replace(idle_draws=layout.idle_draws + 1))
    return position._replace(turn=1 - position.turn)


def _restack(
    foundations: tuple[tuple[int, ...], ...], suit: int, old: int, new: int
) -> tuple[tuple[int, ...], ...]:
    ranks = list(foundations[suit])
    ranks[ranks.index(old)] = new
    ranks.sort(reverse=True)
    return (*foundations[:suit], tuple(ranks), *foundations[suit + 1 :])
