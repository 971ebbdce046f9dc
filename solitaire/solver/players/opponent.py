"""The computer's turn in a match, chosen from what an attentive player would have seen.

A way is planned only as far as the next card that turns over. Then the computer looks again.
"""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Literal

from solitaire.rules.cards import KING, Card, card_of
from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import is_progress, shift, turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move
from solitaire.rules.play import play_all
from solitaire.rules.position import Layout, Position
from solitaire.rules.shortcuts import all_home

Level = Literal["easy", "medium", "hard"]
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


def choose_turn(position: Position, level: Level, seed: int) -> tuple[Move, ...]:
    """The whole turn of the seat on turn. It ends with the draw, or with the winning move."""
    if not position.variant.is_match or position.result:
        raise ValueError("The computer moves only in a match that is still running")
    chance = Random(seed)
    choose = {"easy": _easy_way, "medium": _medium_way, "hard": _hard_way}[level]
    turn: list[Move] = []
    while way := choose(position, chance):
        position = play_all(position, way)
        turn += way
        if position.result:
            return tuple(turn)
    return (*turn, DRAW)


def _easy_way(position: Position, chance: Random) -> Way:
    """Any move that is progress. It sees no roundabout way and holds nothing back."""
    moves = [move for move in card_moves(position) if is_progress(position, move)]
    if not moves:
        moves = [move for move in card_moves(position) if _empties_column(position, move)]
    return (chance.choice(moves),) if moves else ()


def _empties_column(position: Position, move: Move) -> bool:
    down, up = position.layout.columns[move.source]
    return not down and move.length == len(up) and up[0].rank != KING


def _medium_way(position: Position, chance: Random) -> Way:
    """The best way for its own layout. It never looks at the rival's, so it holds nothing back."""
    worth = _judge({})
    ways = [one for one in _ways(position, worth) if one[0] > worth(position)]
    return max(ways, key=lambda one: (one[0], chance.random()))[1] if ways else ()


def _hard_way(position: Position, chance: Random) -> Way:
    layout = position.layout
    if not layout.face_down and not layout.stock:
        way = all_home(position)
        if layout.home + len(way) == position.variant.cards:
            return way
    worth = _judge(_nearness(position.layouts[1 - position.turn]))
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
    seen = {start.layout}
    pending: list[tuple[Position, Way]] = [(start, ())]
    for position, way in pending:
        for move in card_moves(position):
            if _is_idle(position, move):
                continue
            after, further = shift(position, move), (*way, move)
            if turns_card(position, move):
                bonus = _DEEP_COLUMN * len(after.layout.columns[move.source].down)
            elif after.layout in seen:
                continue
            else:
                bonus = 0.0
                seen.add(after.layout)
                pending.append((after, further))
            ways.append((worth(after) + bonus - _MOVE * len(further), further))
        if len(ways) > _POSITIONS:
            break
    return ways


def _is_idle(position: Position, move: Move) -> bool:
    """Whether a move only shifts cards about. There are too many of those to try them."""
    if move.source == WASTE or move.target == FOUNDATION:
        return False
    down, up = position.layout.columns[move.source]
    if move.length < len(up):
        # The run goes to a card like the one it leaves, so all it can do is free that one.
        return not position.fits_home(up[-move.length - 1])
    return not down and up[0].rank == KING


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


def _nearness(rival: Layout) -> dict[Card, float]:
    """How soon the rival could play each card that is not yet home.

    Which cards those are follows from watching. All the unseen ones count the same.
    """
    nearness = dict.fromkeys(rival.stock, _IN_TALON if rival.stock_seen else _OUT_OF_REACH)
    nearness |= dict.fromkeys(rival.waste, _IN_TALON)
    nearness |= dict.fromkeys(rival.waste[-1:], 1.0)
    for down, up in rival.columns:
        nearness |= dict.fromkeys(down + up, _OUT_OF_REACH)
        nearness |= dict.fromkeys(up[-1:], 1.0)
    return nearness
