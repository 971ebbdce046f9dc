"""Looking ahead from the face-up cards: useful moves, and whether progress is possible at all."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

from solitaire.rules.cards import DECK, KING, Card, card_of
from solitaire.rules.legality import Kind, card_moves, movable, places
from solitaire.rules.mechanics import shift, turns_card
from solitaire.rules.moves import FOUNDATION, RESERVE, WASTE, Move, is_column
from solitaire.rules.position import Column, Layout, Position

# These bound the work behind one board, for which every other board waits. Past the first, a
# roundabout move goes without its button; past the others, the game is not called stuck.
_DETOUR_POSITIONS = 120
_GLANCE_POSITIONS = 100
_PROOF_POSITIONS = 1500

Goal = tuple[Hashable, ...]


def useful_moves(position: Position) -> list[Move]:
    """The card moves that gain something or start a shortest way to a gain, in pile order."""
    if position.result:
        return []
    start = _face_up_only(position, waste=True)
    gains = {move: set(_gains(start, start, move)) for move in card_moves(start)}
    at_hand = set().union(*gains.values())
    wanted = {goal: card for goal, card in _prospects(start) if goal not in at_hand}
    detours = _detours(start, wanted)
    return [move for move, gained in gains.items() if gained or move in detours]


def can_progress(position: Position, seat: int) -> bool:
    """Whether a seat in a match can reach progress by its own moves and draws."""
    layout = position.layouts[seat]
    table = _face_up_only(position._replace(turn=seat))
    return not _is_dead(table, frozenset(layout.stock + layout.waste), None)


def is_stuck(position: Position) -> bool:
    """Whether a solo game is proven to allow no progress, by cards the player has seen.

    A long proof waits until no useful move is left, or it would be tried again after each.
    """
    layout = position.layout
    if position.result or position.variant.is_match or not layout.stock_seen:
        return False
    to_come = layout.stock + (layout.waste if position.may_redeal else layout.waste[-1:])
    is_dead = partial(_is_dead, _face_up_only(position), frozenset(to_come))
    verdict = is_dead(_GLANCE_POSITIONS)
    if verdict is None and not useful_moves(position):
        verdict = is_dead(_PROOF_POSITIONS)
    return bool(verdict)


def _face_up_only(position: Position, *, waste: bool = False) -> Position:
    """The layout on turn with one stand-in for each hidden pile, so no answer can leak a card."""
    layout = position.layout
    columns = tuple(Column(DECK[: min(1, len(down))], up) for down, up in layout.columns)
    stock = DECK[:1] if layout.stock and position.variant.deals_rows else ()
    bare = Layout(columns, stock, layout.waste[-1:] if waste else (), layout.reserve)
    return Position(position.variant, (bare,), position.foundations)


def _gaps(position: Position) -> int:
    return sum(not up for _, up in position.layout.columns)


def _fills_gap(position: Position, move: Move) -> bool:
    return is_column(move.target) and not position.layout.columns[move.target].up


def _is_new_home(start: Position, position: Position, card: Card) -> bool:
    """Sending home what was taken back on the way, or its twin, gains nothing."""
    now, before = position.foundations[card.suit], start.foundations[card.suit]
    return sum(top >= card.rank for top in now) >= sum(top >= card.rank for top in before)


def _freeing(position: Position, source: int, length: int) -> Goal | None:
    """What there is to gain from taking these cards off their pile."""
    cards = position.layout.face_up(source)
    if length < len(cards):
        card, under = cards[-length], cards[-length - 1]
        return None if card.builds_on(under) else ("untangle", card, under)
    if not is_column(source):
        return ("waste",) if source == WASTE else ("reserve",)
    return ("turn" if position.layout.columns[source].down else "gap", source)


def _gains(start: Position, position: Position, move: Move) -> Iterator[Goal]:
    """What a move from `position` achieves that `start` did not have."""
    if move.source == FOUNDATION:
        return
    if move.target == FOUNDATION and move.source != WASTE:
        card = position.lead_card(move)
        if _is_new_home(start, position, card):
            yield ("home", card)
    match goal := _freeing(position, move.source, move.length):
        case ("gap", _) if _gaps(position) - _fills_gap(position, move) < _gaps(start):
            pass
        case ("reserve",) if not start.layout.reserve:
            pass
        case tuple():
            yield goal


def _prospects(position: Position) -> Iterator[tuple[Goal, Card]]:
    """Each gain that might be had without another gain first, with the card it is about.

    It may list too many, never too few. Mostly it lists none that needs a search.
    """
    layout, room = position.layout, _room(position)
    has_gap, may_lift = bool(_gaps(position)), position.may_lift
    kings_only = position.variant.kings_only
    for source in (*range(len(layout.columns)), WASTE, RESERVE):
        cards = layout.face_up(source)
        uncovered = True
        for length in range(1, movable(position.variant, cards) + 1):
            card, goal = cards[-length], _freeing(position, source, length)
            goes_home = uncovered and position.fits_home(card)
            has_place = may_lift or (card.rank, card.red) in room
            fits_gap = has_gap and (card.rank == KING or not kings_only)
            if goes_home and source != WASTE:
                yield ("home", card), card
            if goal and (goes_home or has_place or (fits_gap and goal[0] != "gap")):
                yield goal, card
            uncovered = not goal and (has_place or fits_gap)


def _room(position: Position) -> set[Kind]:
    """The kinds of card for which a column's end could be made to fit, without a gain.

    Moving a run from one card to a like one makes no new room. Parking it does, and so does
    a take-back.
    """
    variant, layout = position.variant, position.layout
    has_gap = bool(_gaps(position))
    takes_any = has_gap and not variant.kings_only
    ends = [up[-1] for _, up in layout.columns if up] + list(layout.reserve[-1:])
    if takes_any or position.may_lift:
        ends += [card for _, up in layout.columns for card in up[-movable(variant, up) :]]
    room = {(card.rank - 1, not card.red) for card in ends}
    tops = position.foundation_tops() if variant.take_back else []
    while tops:
        tops.sort()
        card = tops.pop()
        if (card.rank, card.red) in room or takes_any or (has_gap and card.rank == KING):
            room.add((card.rank - 1, not card.red))
            if card.rank > 1:
                tops.append(card_of(card.rank - 1, card.suit))
    return room


def _prepares(position: Position, move: Move, stuck: set[Card]) -> bool:
    """Whether a move that gains nothing could help one of these cards to move."""
    if move.card:
        return any(move.card.rank >= card.rank for card in stuck)
    if move.source == RESERVE:
        return True
    cards = position.layout.face_up(move.source)
    left = cards[: -move.length]
    if not left or move.target == FOUNDATION:
        return False
    if move.target == RESERVE or _fills_gap(position, move):
        return any(left[-1].rank >= card.rank for card in stuck)
    # Where groups move, the place that a card needs can be the end of its own column.
    ends = (left[-1], cards[-1]) if position.variant.moves_groups else ()
    return left[-1] in stuck or any(card.builds_on(end) for card in stuck for end in ends)


def _detours(start: Position, wanted: dict[Goal, Card]) -> set[Move]:
    """The first steps of the shortest ways to gains that take more than one move."""
    # Where groups move, a position has several times as many moves to try.
    limit = _DETOUR_POSITIONS // (4 if start.variant.moves_groups else 1)
    found: set[Move] = set()
    seen = {_shape(start)}
    level: list[tuple[Position, frozenset[Move]]] = [(start, frozenset())]
    while level and wanted:
        stuck = set(wanted.values())
        options = [(one, steps, move) for one, steps in level for move in card_moves(one)]
        reached: set[Goal] = set()
        for position, first_steps, move in options:
            if position.lead_card(move) in stuck and (
                gained := wanted.keys() & _gains(start, position, move)
            ):
                found |= first_steps
                reached |= gained
        wanted = {goal: card for goal, card in wanted.items() if goal not in reached}
        stuck = set(wanted.values())
        following: dict[Hashable, tuple[Position, frozenset[Move]]] = {}
        for position, first_steps, move in options:
            # The limit spares first steps, so that no way of two moves is cut off.
            if not stuck or (first_steps and len(seen) + len(following) >= limit):
                break
            if _prepares(position, move, stuck) and not any(_gains(start, position, move)):
                after = shift(position, move)
                if (shape := _shape(after)) not in seen:
                    after, earlier = following.get(shape, (after, frozenset()))
                    following[shape] = (after, earlier | (first_steps or {move}))
        seen.update(following)
        level = list(following.values())
    return found


@lru_cache(maxsize=256)
def _is_dead(start: Position, to_come: frozenset[Card], limit: int | None) -> bool | None:
    """Whether no rearrangement of the face-up cards leads to progress. None past the limit."""
    kinds = {(card.rank, card.red) for card in to_come}
    if not kinds.isdisjoint(places(start)) or any(map(start.fits_home, to_come)):
        return False
    if not any(_prospects(start)) and kinds.isdisjoint(_room(start)):
        return True
    seen = {_shape(start)}
    pending = [start]
    for position in pending:
        for move in card_moves(position):
            if turns_card(position, move) or (
                move.target == FOUNDATION
                and _is_new_home(start, position, position.lead_card(move))
            ):
                return False
            after = shift(position, move)
            if (shape := _shape(after)) not in seen:
                if not kinds.isdisjoint(places(after)):
                    return False
                seen.add(shape)
                pending.append(after)
        if limit and len(seen) > limit:
            return None
    return True


def _shape(position: Position) -> Hashable:
    """Equal for positions that differ only in the order of their columns."""
    layout = position.layout
    return (*sorted(layout.columns), layout.reserve, position.foundations)
