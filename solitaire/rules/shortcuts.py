"""Chores done in one go. Each shortcut is a line of ordinary moves and rests on seen cards only."""

from typing import NamedTuple

from solitaire.rules.cards import Card
from solitaire.rules.legality import card_moves, places, why_not
from solitaire.rules.mechanics import draw
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move
from solitaire.rules.play import play, play_all
from solitaire.rules.position import Position


class StockPlay(NamedTuple):
    """A seen card in the stock or under the waste's top, and a place where it fits now."""

    card: Card
    draws: int
    target: int
    redeals: bool  # the way to it turns the waste over

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*[DRAW] * self.draws, Move(WASTE, self.target))


def has_waste_shortcuts(position: Position) -> bool:
    return not (position.variant.deals_rows or position.variant.is_match)


def next_playable(position: Position) -> tuple[Move, ...]:
    """Draws until a card fits or the pass ends. From an empty stock it starts the next pass."""
    if not has_waste_shortcuts(position) or why_not(position, DRAW):
        return ()
    draws = 0
    while True:
        position = draw(position)
        draws += 1
        if not position.layout.stock or any(m.source == WASTE for m in card_moves(position)):
            return (DRAW,) * draws


def stock_plays(position: Position) -> list[StockPlay]:
    """Empty until the whole stock was seen: the way to a card must not pass an unseen one."""
    layout = position.layout
    if position.result or not has_waste_shortcuts(position) or not layout.stock_seen:
        return []
    ahead = [(card, index + 1, False) for index, card in enumerate(layout.stock)]
    if position.may_redeal:
        turned = len(layout.stock) + 1
        ahead += [(card, turned + index + 1, True) for index, card in enumerate(layout.waste[:-1])]
    wanted = places(position)
    # One empty column is as good as another.
    spare_gaps = [index for index, (_, up) in enumerate(layout.columns) if not up][1:]
    plays = []
    offered = set(layout.waste[-1:])
    for card, draws, redeals in ahead:
        if card in offered:
            continue
        offered.add(card)
        if position.fits_home(card):
            plays.append(StockPlay(card, draws, FOUNDATION, redeals))
        for target in wanted.get((card.rank, card.red), ()):
            if target not in spare_gaps:
                plays.append(StockPlay(card, draws, target, redeals))
    return plays


def all_home(position: Position) -> tuple[Move, ...]:
    """Sends home every card that fits, and those it uncovers that the player had seen."""
    layout = position.layout
    # A card that turns over on the way is left for the player to look at.
    seen = {index: len(up) for index, (_, up) in enumerate(layout.columns)}
    seen |= {WASTE: len(layout.waste), RESERVE: len(layout.reserve)}
    moves: list[Move] = []
    while not position.result:
        for pile, left in seen.items():
            if left and position.fits_home(position.layout.face_up(pile)[-1]):
                seen[pile] -= 1
                moves.append(Move(pile, FOUNDATION))
                position = play(position, moves[-1])
                break
        else:
            break
    return tuple(moves)


def finish(position: Position) -> tuple[Move, ...]:
    """The rest of a solo game in which every card is known and only has to go home, or ()."""
    layout = position.layout
    if position.variant.is_match or layout.face_down or not layout.stock_seen or position.held:
        return ()
    line: list[Move] = []
    while not position.result:
        moves = all_home(position) or next(
            (one.moves for one in stock_plays(position) if one.target == FOUNDATION), ()
        )
        if not moves:
            return ()
        position = play_all(position, moves)
        line += moves
    return tuple(line)
