"""Why a hinted move is made, as a code with values. Only cards that show now are ever named."""

from collections.abc import Sequence
from enum import StrEnum, auto

from solitaire.rules.cards import KING, Card
from solitaire.rules.mechanics import shift, turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move, is_column
from solitaire.rules.position import Position
from solitaire.rules.violations import Reason, because


class Purpose(StrEnum):
    """Games store these, so a code never changes its meaning."""

    READY_FOR_ROW = auto()
    NEW_CARDS = auto()
    LOOKS_FOR_A_CARD = auto()
    NEXT_PASS = auto()
    FURTHER_ON = auto()
    TURNS_A_CARD = auto()
    CAN_BE_SPARED = auto()
    GETS_HOME = auto()
    EMPTIES_RESERVE = auto()
    INTO_PLAY = auto()
    TAKES_BACK = auto()
    SHIFTS_GAP = auto()
    EMPTIES_COLUMN = auto()
    FREES_FOR_HOME = auto()
    ARRANGES = auto()
    UNCOVERS = auto()
    MAKES_A_PLACE = auto()
    IS_WON = auto()
    IS_LOST = auto()
    NO_WAY_SEEN = auto()
    ROOM_FOR_RED = auto()
    ROOM_FOR_BLACK = auto()
    DIGS_IN_WASTE = auto()
    WAY_FOR_TWIN = auto()

    # In a match.
    ENDS_AHEAD = auto()
    BEFORE_THEIR_TWIN = auto()
    PUTS_OFF_STALL = auto()
    GIVES_NOTHING = auto()
    HOLDS_BACK = auto()
    KEEPS_CLOSED = auto()
    KEEPS_TO_BUILD = auto()
    CAN_WAIT = auto()
    NOTHING_GAINS = auto()


def reason_for(position: Position, line: Sequence[Move], *, certain: bool) -> Reason:
    """For the first move of a line: a winning one if `certain`, or else a guess."""
    move, layout = line[0], position.layout
    if move == DRAW:
        if position.variant.deals_rows:
            return because(Purpose.READY_FOR_ROW if certain else Purpose.NEW_CARDS)
        if not certain:
            return because(Purpose.LOOKS_FOR_A_CARD)
        if all(one == DRAW for one in line[: len(layout.stock) + 1]):
            return because(Purpose.NEXT_PASS)
        return because(Purpose.FURTHER_ON)
    reason = _why_move(position, line, certain)
    # A reason that named the card being moved would seem to go in a circle.
    is_twin = reason.values.get("card") == position.lead_card(move).code
    return because(Purpose.WAY_FOR_TWIN) if is_twin else reason


def _why_move(position: Position, line: Sequence[Move], certain: bool) -> Reason:
    move, layout = line[0], position.layout
    card = position.lead_card(move)
    if turns_card(position, move):
        return because(Purpose.TURNS_A_CARD, column=move.source + 1)
    if move.target == FOUNDATION and certain:
        return because(Purpose.CAN_BE_SPARED)
    if move.source == RESERVE and move.length == len(layout.reserve):
        return because(Purpose.EMPTIES_RESERVE)
    if purpose := _purpose(position, line):
        return purpose
    if move.source in (WASTE, FOUNDATION):
        return _why_bring(position, line, card)
    cards = layout.face_up(move.source)
    if move.length == len(cards):
        if is_column(move.target) and not layout.face_up(move.target):
            return because(Purpose.SHIFTS_GAP)
        return because(Purpose.EMPTIES_COLUMN, column=move.source + 1)
    under = cards[-move.length - 1]
    if position.fits_home(under):
        return because(Purpose.FREES_FOR_HOME, card=under.code)
    is_for_rows = position.variant.deals_rows and layout.stock and is_column(move.target)
    if is_for_rows and card.builds_on(under):
        return because(Purpose.ARRANGES)
    return because(Purpose.UNCOVERS, card=under.code)


def _why_bring(position: Position, line: Sequence[Move], card: Card) -> Reason:
    """For a card from the waste or from home, which uncovers nothing that shows."""
    move = line[0]
    if move.target == FOUNDATION:
        return because(Purpose.GETS_HOME if card.rank < KING else Purpose.INTO_PLAY)
    for down, up in position.layout.columns:
        if down and up[0].builds_on(card):
            return because(Purpose.MAKES_A_PLACE, card=up[0].code)
    if move.source == FOUNDATION:
        return because(Purpose.TAKES_BACK)
    if len(line) > 1 and line[1].source == WASTE:
        return because(Purpose.DIGS_IN_WASTE)
    if card.rank <= 2:  # an Ace needs no place in a column
        return because(Purpose.INTO_PLAY)
    room = Purpose.ROOM_FOR_BLACK if card.red else Purpose.ROOM_FOR_RED
    return because(room, rank=card.rank - 1)


def _purpose(position: Position, line: Sequence[Move]) -> Reason | None:
    """What the next move does with this one. Nothing turned over, so its card shows already."""
    move = line[0]
    if len(line) < 2 or line[1] == DRAW or line[1].source == WASTE:
        return None
    following = line[1]
    card = shift(position, move).lead_card(following)
    if following.target == FOUNDATION:
        frees = because(Purpose.FREES_FOR_HOME, card=card.code)
        return frees if following.source == move.source else None
    if following.target in (move.source, move.target) and following.source != move.target:
        return because(Purpose.MAKES_A_PLACE, card=card.code)
    return None
