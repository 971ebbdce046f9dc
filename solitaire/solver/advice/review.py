"""Where a solo game was lost.

All before a winnable position is winnable, and all after a lost one is lost, so the search is by
halves. It goes one solve at a time, and what it has found holds wherever it is stopped.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Literal

from solitaire.rules.moves import DRAW, Move
from solitaire.rules.play import play
from solitaire.rules.position import Column, Position
from solitaire.rules.records import Record
from solitaire.rules.variants import Variant
from solitaire.solver.search.plans import Plan, write_plan
from solitaire.solver.search.solving import solve

# Positions and seconds for a first try at a position, and for each further one.
_EFFORTS = ((4_000, 0.25), (25_000, 1.0), (100_000, 2.5))
SHUFFLES = 6

# Whether the losing move could be told from the cards that had been seen.
Sight = Literal[
    "open",  # no card was hidden
    "luck",  # with the hidden cards in another order, it wins
    "plain",  # it loses in every other order that was tried, and one of those could be won
    "unsure",
]


@dataclass(frozen=True)
class Findings:
    """Positions go by how many of the record's moves lead to them."""

    won: int | None = None  # the last that is known to be winnable
    plan: str = ""  # wins from there
    lost: int | None = None  # the first that is proven lost
    tries: dict[int, int] = field(default_factory=dict)  # at those that are still undecided
    judged: float = 0  # the share of the game
    is_searched: bool = False  # there is nothing more to try
    is_exact: bool = False  # one move leads from `won` to `lost`
    sight: Sight | None = None  # of that move


def draws_freely(variant: Variant) -> bool:
    """With unlimited passes a draw changes nothing: the stock comes round again."""
    return not variant.deals_rows and not variant.passes


class _Line:
    """A game's positions, and those at which it could take a turn for the worse."""

    def __init__(self, record: Record) -> None:
        variant, moves = record.deal.variant, record.moves
        self.positions = list(record.positions())
        is_free = draws_freely(variant)
        self.points = [at for at, move in enumerate(moves) if move != DRAW or not is_free]
        self.points.append(len(moves))

    def undecided(self, found: Findings) -> list[int]:
        low = -1 if found.won is None else found.won
        high = len(self.positions) if found.lost is None else found.lost
        return [at for at in self.points if low < at < high]

    def with_plan(self, found: Findings, text: str) -> Findings:
        """A winning line also proves the last position at which the game was on it."""
        plan, positions = Plan(text), self.positions
        if (last := plan.last_on_it(positions)) is None:
            return found
        point = next(at for at in self.points if at >= last)
        line = self._draw_to_plan(positions[point], plan)
        if not line or (found.won is not None and point <= found.won):
            return found
        return replace(found, won=point, plan=write_plan(positions[point], line))

    def _draw_to_plan(self, position: Position, plan: Plan) -> tuple[Move, ...]:
        talon = len(position.layout.stock) + len(position.layout.waste)
        for draws in range(talon + 1):
            if line := plan.line_from(position):
                return (DRAW,) * draws + line
            position = play(position, DRAW)
        return ()

    def summed_up(self, found: Findings) -> Findings:
        left = self.undecided(found)
        return replace(
            found,
            tries={at: count for at, count in found.tries.items() if at in left},
            judged=1 - len(left) / len(self.points),
            is_searched=_next_point(left, found.tries, self.points[-1]) is None,
            is_exact=not left and found.won is not None and found.lost is not None,
        )


def begin(record: Record, plans: Sequence[str]) -> Findings:
    """What the game's end, and the lines behind its deal and its hints, tell without a search."""
    line, found = _Line(record), Findings()
    if line.positions[-1].result:
        return line.summed_up(Findings(won=len(record.moves)))
    for plan in plans:
        found = line.with_plan(found, plan)
    return line.summed_up(found)


def advance(record: Record, found: Findings, seconds: float) -> Findings:
    """One more solve, of at most that much processor time."""
    line = _Line(record)
    at = _next_point(line.undecided(found), found.tries, line.points[-1])
    if at is None:
        return found
    position, tries = line.positions[at], found.tries.get(at, 0)
    nodes, most = _EFFORTS[tries]
    verdict, moves, _ = solve(position, nodes=nodes, seconds=min(seconds, most))
    if verdict == "won":
        found = line.with_plan(found, write_plan(position, moves))
    elif verdict == "lost":
        found = replace(found, lost=at)
    return line.summed_up(replace(found, tries={**found.tries, at: tries + 1}))


def _next_point(left: list[int], tries: dict[int, int], end: int) -> int | None:
    """The game's end first. Then halves, on either side of the positions that were too hard."""
    if end in left and end not in tries:
        return end
    for effort in range(len(_EFFORTS)):
        too_hard = [index for index, at in enumerate(left) if tries.get(at, 0) > effort]
        sides = (left[: too_hard[0]], left[too_hard[-1] + 1 :]) if too_hard else (left,)
        for side in filter(None, sides):
            # The end is the likeliest to be proven lost, and until it is, nothing else can be.
            return end if end in side else side[len(side) // 2]
    return None


def look_at_hidden_cards(record: Record, found: Findings) -> Findings:
    """For exact findings: try the losing move with the hidden cards shuffled."""
    assert found.won is not None
    position = next(islice(record.positions(), found.won, None))
    return replace(found, sight=_sight(position, record.moves[found.won]))


def _sight(position: Position, losing: Move) -> Sight:
    if not has_hidden_cards(position):
        return "open"
    nodes, seconds = _EFFORTS[0]
    others, verdicts = [_shuffled(position, Random(seed)) for seed in range(SHUFFLES)], set()
    for other in others:
        verdicts.add(solve(play(other, losing), nodes=nodes, seconds=seconds).verdict)
        if "won" in verdicts:
            return "luck"
    # If every other order is lost anyway, it says nothing against the move.
    is_to_blame = verdicts == {"lost"} and any(
        solve(other, nodes=nodes, seconds=seconds).verdict == "won" for other in others
    )
    return "plain" if is_to_blame else "unsure"


def has_hidden_cards(position: Position) -> bool:
    """The last one can be told from the others."""
    layout = position.layout
    return layout.face_down + (0 if layout.stock_seen else len(layout.stock)) > 1


def _shuffled(position: Position, chance: Random) -> Position:
    layout = position.layout
    cards = [card for down, _ in layout.columns for card in down]
    cards += () if layout.stock_seen else layout.stock
    chance.shuffle(cards)
    pack = iter(cards)
    columns = tuple(Column(tuple(islice(pack, len(down))), up) for down, up in layout.columns)
    return position.with_layout(layout._replace(columns=columns, stock=tuple(pack) or layout.stock))
