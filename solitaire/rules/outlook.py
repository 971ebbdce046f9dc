"""Looking ahead from the face-up cards: useful moves, and whether progress is possible at all."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from solitaire.rules.cards import DECK, KING, Card
from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import is_progress, shift, turns_card
from solitaire.rules.moves import FOUNDATION, RESERVE, WASTE, Move, is_column
from solitaire.rules.position import Column, Layout, Position

# Both bound the work behind one board. Past the first, a roundabout move goes without its
# button; past the second, the game is not called stuck.
_DETOUR_POSITIONS = 120
_PROOF_POSITIONS = 1500


def useful_moves(position: Position) -> list[Move]:
    """The card moves that gain something or start a shortest way to a gain, in pile order."""
    if position.result:
        return []
    moves = list(card_moves(position))
    waste_stuck = not any(move.source == WASTE for move in moves)
    wanted = _place_for(position.layout.waste[-1]) if position.layout.waste else None
    detours = {
        move
        for goal, first_steps in _detours(_face_up_only(position)).items()
        if goal[0] != "place" or (waste_stuck and goal == wanted)
        for move in first_steps
    }
    return [
        move
        for move in moves
        if move in detours or is_progress(position, move) or any(_gains(position, position, move))
    ]


def can_progress(position: Position, seat: int) -> bool:
    """Whether a seat in a match can reach progress by its own moves and draws."""
    layout = position.layouts[seat]
    table = _face_up_only(position._replace(turn=seat))
    return not _is_dead(table, frozenset(layout.stock + layout.waste), None)


def is_stuck(position: Position) -> bool:
    """Whether a solo game is proven to allow no progress, by cards the player has seen."""
    layout = position.layout
    if position.result or position.variant.is_match or not layout.stock_seen:
        return False
    to_come = layout.stock + (layout.waste if position.may_redeal else layout.waste[-1:])
    return _is_dead(_face_up_only(position), frozenset(to_come), _PROOF_POSITIONS)


def _face_up_only(position: Position) -> Position:
    """The layout on turn with one stand-in for each hidden pile, so no answer can leak a card."""
    layout = position.layout
    columns = tuple(Column(DECK[: min(1, len(down))], up) for down, up in layout.columns)
    stock = DECK[:1] if layout.stock and position.variant.deals_rows else ()
    bare = Layout(columns, stock, reserve=layout.reserve)
    return Position(position.variant, (bare,), position.foundations)


Goal = tuple[Hashable, ...]


def _place_for(card: Card) -> Goal:
    return ("place", card.rank, card.red)


def _places(position: Position) -> Iterator[Goal]:
    """The cards that the columns would take from the waste."""
    for _, up in position.layout.columns:
        if up:
            yield ("place", up[-1].rank - 1, not up[-1].red)
        else:
            for rank in range(KING if position.variant.kings_only else 1, KING + 1):
                yield from (("place", rank, True), ("place", rank, False))


def _gaps(position: Position) -> int:
    return sum(not up for _, up in position.layout.columns)


def _is_new_home(start: Position, position: Position, card: Card) -> bool:
    """Sending home what was taken back on the way gains nothing."""
    return sum(position.foundations[card.suit]) >= sum(start.foundations[card.suit])


def _gains(start: Position, position: Position, move: Move) -> Iterator[Goal]:
    """What a move from `position` achieves that `start` did not have."""
    source, target, length, _ = move
    if source == FOUNDATION:
        return
    cards = position.layout.face_up(source)
    card = cards[-length]
    if target == FOUNDATION and _is_new_home(start, position, card):
        yield ("home", card)
    if length < len(cards):
        if not card.builds_on(cards[-length - 1]):
            yield ("untangle", card, cards[-length - 1])
    elif turns_card(position, move):
        yield ("turn", source)
    elif source == RESERVE:
        if start.layout.reserve:
            yield ("reserve",)
    elif is_column(source):
        fills_gap = is_column(target) and not position.layout.columns[target].up
        if _gaps(position) - fills_gap >= _gaps(start):
            yield ("gap", source)


@lru_cache(maxsize=1024)
def _detours(start: Position) -> dict[Goal, frozenset[Move]]:
    """For each gain that takes more than one move, the first steps of the shortest ways to it.

    A way is followed only while each move uses a pile that the one before it changed.
    """
    ways: dict[Goal, frozenset[Move]] = {}
    reached = set(_places(start))
    seen = {_shape(start)}
    level: list[tuple[Position, frozenset[Move], Move | None]] = [(start, frozenset(), None)]
    while level:
        found: dict[Goal, frozenset[Move]] = {}
        following: dict[Hashable, tuple[Position, frozenset[Move], Move | None]] = {}
        for position, first_steps, last in level:
            goals = list(_places(position))
            for move in card_moves(position):
                if last and move.source not in last[:2] and move.target not in last[:2]:
                    continue
                gains = list(_gains(start, position, move))
                goals += gains
                if gains or len(seen) + len(following) > _DETOUR_POSITIONS:
                    continue
                after = shift(position, move)
                shape = _shape(after)
                if shape not in seen:
                    earlier = following[shape][1] if shape in following else frozenset()
                    following[shape] = (after, earlier | (first_steps or {move}), move)
            for goal in goals:
                if goal not in reached:
                    found[goal] = found.get(goal, frozenset()) | first_steps
        reached.update(found)
        ways.update((goal, steps) for goal, steps in found.items() if steps)
        seen.update(following)
        level = list(following.values())
    return ways


@lru_cache(maxsize=256)
def _is_dead(start: Position, to_come: frozenset[Card], limit: int | None) -> bool:
    """True only once every rearrangement of the face-up cards was tried without progress."""
    places = {_place_for(card) for card in to_come}
    seen = {_shape(start)}
    pending = [start]
    for position in pending:
        if not places.isdisjoint(_places(position)) or any(map(position.fits_home, to_come)):
            return False
        for move in card_moves(position):
            if turns_card(position, move) or (
                move.target == FOUNDATION
                and _is_new_home(start, position, position.lead_card(move))
            ):
                return False
            after = shift(position, move)
            if (shape := _shape(after)) not in seen:
                seen.add(shape)
                pending.append(after)
        if limit and len(seen) > limit:
            return False
    return True


def _shape(position: Position) -> Hashable:
    """Equal for positions that differ only in the order of their columns."""
    layout = position.layout
    return (*sorted(layout.columns), layout.reserve, position.foundations)
