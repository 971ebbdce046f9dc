"""What the rows of the network's first layer have in common. Training learns traits, not rows."""

from solitaire.rules.cards import KING
from solitaire.solver.players.expert.features import (
    ALONE,
    CARD_ROWS,
    END_OF_RUN,
    FACE_DOWN,
    FAR,
    IN_TALON,
    LAST_OVER_FACE_DOWN,
    NEXT_DRAW,
    PLACES,
    UNDER_ONE,
    UNSEEN,
    WASTE_SECOND,
    WASTE_TOP,
)

SUIT_ROWS = CARD_ROWS + 2 * (KING + 1)
_LIKE = {
    FACE_DOWN: UNSEEN,
    **dict.fromkeys((LAST_OVER_FACE_DOWN, ALONE, END_OF_RUN), WASTE_TOP),
    **dict.fromkeys(range(UNDER_ONE, NEXT_DRAW), UNDER_ONE),
    **dict.fromkeys(IN_TALON, WASTE_SECOND),
}


def traits_of(row: int) -> dict[tuple[object, ...], float]:
    """With how much of each it has."""
    if row >= CARD_ROWS:
        pile, rank = divmod(row - CARD_ROWS, KING + 1)
        return {("reached", pile, lower): 0.5 for lower in range(rank + 1)}
    if not row:
        return {}
    rest, place = divmod(row - 1, PLACES)
    side_and_pile, steps = divmod(rest, FAR)
    return {
        ("place", side_and_pile // 2, place): 0.5,
        ("steps", side_and_pile, steps, _LIKE.get(place, place)): 0.5,
        ("near", side_and_pile, place): 0.7 * 0.7**steps,
        ("itself", row): 0.7 * 0.6**steps,
    }
