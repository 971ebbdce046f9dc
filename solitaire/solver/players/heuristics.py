"""The easy, medium and hard computer, which go by rules of thumb.

Each gives a way as far as the next card that turns over, or none if it would draw.
"""

from collections.abc import Callable
from functools import cache
from random import Random

from solitaire.rules.cards import KING, Card, card_of
from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import is_progress, shift, turns_card
from solitaire.rules.moves import FOUNDATION, Move
from solitaire.rules.position import Layout, Position
from solitaire.solver.players.seen import Seen, clearing, is_idle

Way = tuple[Move, ...]

_POSITIONS = 250  # looked at for one choice

# What medium and hard count, in cards home.
_TURNED = 6.0
_DEEP_COLUMN = 0.3  # for each card still face down there
_FROM_WASTE = 4.0
_GAP = 0.5
_MOVE = 0.05
_OPENING = 4.0  # a foundation on which the rival could play at once
# How much of that counts if the rival's card is elsewhere.
_IN_TALON, _OUT_OF_REACH = 0.8, 0.5


def easy_way(seen: Seen, chance: Random) -> Way:
    """Any move that is progress. It sees no roundabout way and holds nothing back."""
    position = seen.position
    moves = [move for move in card_moves(position) if is_progress(position, move)]
    if not moves:
        moves = [move for move in card_moves(position) if _empties_column(position, move)]
    return (chance.choice(moves),) if moves else ()


def _empties_column(position: Position, move: Move) -> bool:
    down, up = position.layout.columns[move.source]
    return not down and move.length == len(up) and up[0].rank != KING


def medium_way(seen: Seen, chance: Random) -> Way:
    """The best way for its own layout. It never looks at the rival's, so it holds nothing back."""
    position, worth = seen.position, _judge({})
    ways = [one for one in _ways(position, worth) if one[0] > worth(position)]
    return max(ways, key=lambda one: (one[0], chance.random()))[1] if ways else ()


def hard_way(seen: Seen, chance: Random) -> Way:
    position = seen.position
    if way := clearing(position):
        return way
    rival = 1 - position.turn
    worth = _judge(_nearness(position.layouts[rival], seen.unseen[rival]))
    ways = _ways(position, worth)
    if not ways:
        return ()
    value, way = max(ways, key=lambda one: (one[0], chance.random()))
    if value > worth(position):
        return way
    # Holding back is over when the match is about to be counted and would not be won.
    if _about_to_stall(position) and position.leader != position.turn:
        homeward = [one for one in ways if one[1][-1].target == FOUNDATION]
        if homeward:
            return max(homeward, key=lambda one: one[0])[1]
    return ()


def _about_to_stall(position: Position) -> bool:
    return all(one.idle_draws >= len(one.stock) + len(one.waste) for one in position.layouts)


def _ways(start: Position, worth: Callable[[Position], float]) -> list[tuple[float, Way]]:
    """The nearest positions, each with its worth and the shortest way to it."""
    ways: list[tuple[float, Way]] = []
    reached = {start.layout}
    pending: list[tuple[Position, Way]] = [(start, ())]
    for position, way in pending:
        for move in card_moves(position):
            if is_idle(position, move):
                continue
            after, further = shift(position, move), (*way, move)
            if turns_card(position, move):
                bonus = _DEEP_COLUMN * len(after.layout.columns[move.source].down)
            elif after.layout in reached:
                continue
            else:
                bonus = 0.0
                reached.add(after.layout)
                pending.append((after, further))
            ways.append((worth(after) + bonus - _MOVE * len(further), further))
        if len(ways) > _POSITIONS:
            break
    return ways


def _judge(nearness: dict[Card, float]) -> Callable[[Position], float]:
    """What a position of this turn is worth. Of the own layout it reads only counts."""

    @cache
    def openings(foundations: tuple[tuple[int, ...], ...]) -> float:
        return sum(
            nearness.get(card_of(rank + 1, suit), 0.0)
            for suit, ranks in enumerate(foundations)
            for rank in dict.fromkeys(ranks)
            if rank < KING
        )

    def worth(position: Position) -> float:
        layout = position.layout
        return (
            layout.home
            - _TURNED * layout.face_down
            - _FROM_WASTE * len(layout.waste)
            + _GAP * sum(not up for _, up in layout.columns)
            - _OPENING * openings(position.foundations)
        )

    return worth


def _nearness(rival: Layout, unseen: frozenset[Card]) -> dict[Card, float]:
    """How soon the rival could play each card that is not yet home."""
    nearness = dict.fromkeys(unseen, _OUT_OF_REACH)
    nearness |= dict.fromkeys(rival.stock + rival.waste, _IN_TALON)
    nearness |= dict.fromkeys(rival.waste[-1:], 1.0)
    for _, up in rival.columns:
        nearness |= dict.fromkeys(up, _OUT_OF_REACH)
        nearness |= dict.fromkeys(up[-1:], 1.0)
    return nearness
