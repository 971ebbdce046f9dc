"""The quick search's moves where rows are dealt and a gap takes any run, as in Milligan Harp.

Most legal moves there only shift cards about, and a search that tries them gets nowhere. So a run
is split only together with the move home that this allows, a card is taken back only together with
the run that it carries, and states that differ only in where loose cards lie count as one.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solitaire.rules.moves import FOUNDATION
from solitaire.rules.variants import Variant
from solitaire.solver.search.explorer import Explorer, Option
from solitaire.solver.search.packed import State, fitting, fixed_part, tops, uncovered, wanted_by

_GAP = 255  # in place of the kind that a column takes
_REMEMBERED = 2_000


class _View(NamedTuple):
    takes: int  # the kind that builds on a column
    lead: int  # the kind of the first card of its last run
    run: bytes
    gain: int  # the change of score when the run leaves


class _Views(dict[bytes, _View]):
    def __init__(self, explorer: Explorer) -> None:
        self._scores = explorer.scores

    def __missing__(self, column: bytes) -> _View:
        if not column:
            return _View(_GAP, 0, b"", 0)
        if len(self) > _REMEMBERED:
            self.clear()
        scores, under = self._scores, len(fixed_part(column)) - 1
        gain = scores[uncovered(column[:under])] - scores[column] + scores.weights.move
        view = self[column] = _View(wanted_by(column[-1]), column[under] >> 1, column[under:], gain)
        return view


class RowMoves:
    def __init__(self, explorer: Explorer) -> None:
        self._scores = explorer.scores
        self._views = _Views(explorer)
        self._take_back = explorer.game.variant.take_back

    @staticmethod
    def suits(variant: Variant) -> bool:
        return variant.deals_rows and not (
            variant.kings_only or variant.moves_groups or variant.has_reserve
        )

    @staticmethod
    def key(state: State) -> bytes:
        """Good within one stage."""
        parts = map(fixed_part, state[0])
        return b"\0".join(parts if state[2] else sorted(parts)) + state[1]

    def options(self, state: State) -> list[Option]:
        columns, home, talon, _ = state
        scores, fit = self._scores, fitting(home)
        views = list(map(self._views.__getitem__, columns))
        takes = [view[0] for view in views]
        has_gap = _GAP in takes
        if has_gap and not talon:
            # With no row to come, one gap is as good as another.
            first = takes.index(_GAP)
            takes = [0 if kind == _GAP and at != first else kind for at, kind in enumerate(takes)]
        wanted_back = _wanted_back(home) if self._take_back else {}
        options: list[Option] = []
        for source, (_, lead, run, gain) in enumerate(views):
            if not run:
                continue
            if not fit.isdisjoint(run):
                options += self._homeward(columns, takes, source, run, fit)
            fills_gap = len(run) == len(columns[source])
            if lead in takes or (has_gap and not fills_gap):
                for target, kind in enumerate(takes):
                    if kind == lead or (kind == _GAP and not fills_gap):
                        under = columns[target]
                        change = gain + scores[under + run] - scores[under]
                        options.append((change, source, target, len(run)))
            if lead in wanted_back and lead not in takes:
                for face in wanted_back[lead]:
                    for target, kind in enumerate(takes):
                        if kind == face >> 1 or (kind == _GAP and not fills_gap):
                            under = columns[target]
                            change = gain + scores[under + bytes((face,)) + run] - scores[under]
                            change += scores.weights.move
                            action = (FOUNDATION, target, face, source, target, len(run))
                            options.append((change, *action))
        return options

    def _homeward(
        self,
        columns: tuple[bytes, ...],
        takes: list[int],
        source: int,
        run: bytes,
        fit: frozenset[int],
    ) -> Iterator[Option]:
        """Each card of a run that fits a foundation goes there, once what lies on it has moved."""
        scores, column = self._scores, columns[source]
        for at, face in enumerate(run):
            if face not in fit:
                continue
            cover = run[at + 1 :]
            gain = scores[uncovered(column[: at - len(run)])] - scores[column] + scores.weights.move
            if not cover:
                yield gain, source, FOUNDATION, 1
                continue
            for target, kind in enumerate(takes):
                if kind in (cover[0] >> 1, _GAP):
                    change = gain + scores[columns[target] + cover] - scores[columns[target]]
                    yield change, source, target, len(cover), source, FOUNDATION, 1


@lru_cache(maxsize=1024)
def _wanted_back(home: bytes) -> dict[int, list[int]]:
    """For each kind, the faces on top of a foundation that it builds on."""
    faces: dict[int, list[int]] = {}
    for face in tops(home):
        faces.setdefault(wanted_by(face), []).append(face)
    return faces
