"""Why a hinted move is made, in a player's words. Only cards that show now are ever named."""

from collections.abc import Sequence

from solitaire.rules.mechanics import shift, turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move, is_column, pile_name
from solitaire.rules.position import Position


def reason_for(position: Position, line: Sequence[Move], *, certain: bool) -> str:
    """For the first move of a line: a winning one if `certain`, or else a guess."""
    move, layout = line[0], position.layout
    if move == DRAW:
        if position.variant.deals_rows:
            return "the columns are ready for the next row" if certain else "brings new cards"
        if not certain:
            return "looks for a card to play"
        if all(one == DRAW for one in line[: len(layout.stock) + 1]):
            return "a card you need comes in the next pass through the stock"
        return "a card you need is further on in the stock"
    card = position.lead_card(move)
    if turns_card(position, move):
        return f"turns over a card in {pile_name(move.source)}"
    if move.target == FOUNDATION:
        return "the columns can spare it" if certain else "gets a card home"
    if move.source == RESERVE and move.length == len(layout.reserve):
        return "empties the reserve"
    if purpose := _purpose(position, line):
        return purpose
    if move.source == WASTE:
        return f"brings {card} into play"
    if move.source == FOUNDATION:
        return f"takes {card} back to build on"
    cards = layout.face_up(move.source)
    if move.length == len(cards):
        if is_column(move.target) and not layout.face_up(move.target):
            return "shifts the empty column"
        return f"empties {pile_name(move.source)}"
    under = cards[-move.length - 1]
    if position.fits_home(under):
        return f"frees {under} to go home"
    if position.variant.deals_rows and layout.stock and card.builds_on(under):
        return "arranges the columns for the rows to come"
    return f"uncovers {under}"


def _purpose(position: Position, line: Sequence[Move]) -> str | None:
    """What the next move does with this one. Nothing turned over, so its card shows already."""
    move = line[0]
    if len(line) < 2 or line[1] == DRAW or line[1].source == WASTE:
        return None
    following = line[1]
    card = shift(position, move).lead_card(following)
    if following.target == FOUNDATION:
        return f"frees {card} to go home" if following.source == move.source else None
    if following.target in (move.source, move.target) and following.source != move.target:
        return f"makes a place for {card}"
    return None
