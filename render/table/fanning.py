"""Fitting a column into the height it has: close up, then fold runs, then wrap."""

from functools import lru_cache
from typing import NamedTuple

from render.art.cards import FULL, SQUAT, Cut
from solitaire.rules.view import ColumnView

LOOSE_STEP, TIGHT_STEP = 38, 32  # from one face-up card to the next
_LOOSE_DOWN_STEP, _TIGHT_DOWN_STEP = 7, 3
_DOWN_STRIP = 27  # the uppermost face-down card shows this much, for the count
FOLD_CARDS = 4  # as many suits as a pleat has room for

# The indices of the face-up cards that share a strip: one card, or a fold of several.
Row = range


class Fan(NamedTuple):
    lanes: tuple[tuple[Row, ...], ...]  # more than one if the column wraps
    step: int
    down_step: int
    last: Cut


def down_height(down: int, step: int) -> int:
    return _DOWN_STRIP + step * (down - 1) if down else 0


@lru_cache(maxsize=256)  # a move leaves most columns alone
def fan_out(column: ColumnView, room: int, keep: frozenset[int] = frozenset()) -> Fan:
    """Lay out a column in `room` pixels. The cards at the indices in `keep` are not folded."""
    down, up = column
    rows = [range(index, index + 1) for index in range(len(up))]
    for down_step, last, least in (
        (_LOOSE_DOWN_STEP, FULL, LOOSE_STEP),
        (_TIGHT_DOWN_STEP, FULL, TIGHT_STEP),
        (_TIGHT_DOWN_STEP, SQUAT, TIGHT_STEP),
    ):
        spare = room - down_height(down, down_step) - last.height
        if spare >= least * (len(rows) - 1):
            step = min(LOOSE_STEP, spare // max(1, len(rows) - 1))
            return Fan((tuple(rows),), step, down_step, last)

    first_lane = spare // TIGHT_STEP + 1
    folded = _folded(column, len(rows) - first_lane, keep)
    if len(folded) <= first_lane:
        return Fan((tuple(folded),), TIGHT_STEP, _TIGHT_DOWN_STEP, SQUAT)

    # A column that wraps anyway folds no more than saves it a lane.
    lane = (room - SQUAT.height) // TIGHT_STEP + 1
    more_lanes = -((first_lane - len(folded)) // lane)
    rows = _folded(column, len(rows) - first_lane - more_lanes * lane, keep)
    rest = (tuple(rows[start : start + lane]) for start in range(first_lane, len(rows), lane))
    return Fan((tuple(rows[:first_lane]), *rest), TIGHT_STEP, _TIGHT_DOWN_STEP, SQUAT)


def _folded(column: ColumnView, excess: int, keep: frozenset[int]) -> list[Row]:
    """The rows with up to `excess` of them saved. Both ends of a run always show."""
    up = column.up

    def inside_run(index: int) -> bool:
        return (
            0 < index < len(up) - 1
            and index not in keep
            and up[index].builds_on(up[index - 1])
            and up[index + 1].builds_on(up[index])
        )

    rows: list[Row] = []
    for index in range(len(up)):
        foldable = excess > 0 and inside_run(index) and inside_run(index - 1)
        if foldable and len(rows[-1]) < FOLD_CARDS:
            rows[-1] = range(rows[-1].start, index + 1)
            excess -= 1
        else:
            rows.append(range(index, index + 1))
    return rows
