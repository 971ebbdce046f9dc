"""Hints. A plan carries one winning line from hint to hint, so that following them wins."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from solitaire.rules.moves import DRAW, Move
from solitaire.rules.position import Position
from solitaire.rules.violations import Reason, because
from solitaire.solver.advice.gains import guess
from solitaire.solver.advice.reasons import Purpose, reason_for
from solitaire.solver.search.lines import suit_autoplay, wins, wins_with_autoplay
from solitaire.solver.search.plans import Plan, write_plan
from solitaire.solver.search.solving import Verdict, solve

# The nodes bound a search on a fast machine, and the seconds a player's wait on a slow one.
_HINT_NODES = 50_000
_HINT_SECONDS = 0.9
_LOOK_BACK_SEARCHES = 6
_LOOK_BACK_NODES = 14_000
_LOOK_BACK_SECONDS = 0.3


class Advice(NamedTuple):
    verdict: Verdict
    # One card move, or draws. Empty if the game is over or lost, or if the verdict is unknown
    # and no move gets anywhere.
    moves: tuple[Move, ...]
    reason: Reason
    plan: str  # to be handed back with the next request


def advise(position: Position, *, autoplay: bool, plan: str = "") -> Advice:
    """The next move of a winning line, from `plan` without a search if the position is on it."""
    if position.variant.is_match:
        raise ValueError("There are no hints in a match")
    if position.result:
        return Advice("won", (), because(Purpose.IS_WON), plan)
    if advice := from_plans(position, [plan], autoplay):
        return advice
    verdict, line, _ = solve(position, nodes=_HINT_NODES, seconds=_HINT_SECONDS)
    # The old plan is kept: it still tells where the game could last be won.
    if verdict == "lost":
        return Advice("lost", (), because(Purpose.IS_LOST), plan)
    if not line or (autoplay and not wins_with_autoplay(position, line)):
        return _guess(position, plan)
    return _next_of(position, line, write_plan(position, line))


def from_plans(position: Position, plans: Sequence[str], autoplay: bool) -> Advice | None:
    """Advice that needs no search, from the first plan that the position is on."""
    for plan in plans:
        known = Plan(plan)
        if not (line := known.line_from(position)):
            continue
        if not autoplay or known.suits_autoplay(position):
            return _next_of(position, line, plan)
        line = suit_autoplay(position, line)
        if wins_with_autoplay(position, line):
            return _next_of(position, line, write_plan(position, line))
    return None


def _next_of(position: Position, line: tuple[Move, ...], plan: str) -> Advice:
    moves = line[:1]
    if moves == (DRAW,) and not position.variant.deals_rows:
        moves = tuple(takewhile(DRAW.__eq__, line))
    return Advice("won", moves, reason_for(position, line, certain=True), plan)


def plan_for(position: Position, moves: Sequence[Move]) -> str:
    """A plan from a known winning line. Raises `ValueError` if the line does not win."""
    if position.variant.is_match or not wins(position, moves):
        raise ValueError("A plan needs a line that wins a solo game")
    return write_plan(position, suit_autoplay(position, moves))


def last_winnable(positions: Sequence[Position], plan: str) -> tuple[int, str] | None:
    """The latest of a game's positions that is known to be winnable, and a plan from there.

    Whatever comes before a winnable position is winnable, so the search is by halves.
    """
    last = Plan(plan).last_on_it(positions)
    best = None if last is None else (last, plan)
    low, high = best[0] + 1 if best else 0, len(positions) - 1
    for _ in range(_LOOK_BACK_SEARCHES):
        if low > high:
            break
        at = (low + high) // 2
        solution = solve(positions[at], nodes=_LOOK_BACK_NODES, seconds=_LOOK_BACK_SECONDS)
        if solution.verdict == "won":
            best, low = (at, write_plan(positions[at], solution.moves)), at + 1
        else:
            high = at - 1
    return best


def _guess(position: Position, plan: str) -> Advice:
    if moves := guess(position):
        return Advice("unknown", moves, reason_for(position, moves, certain=False), plan)
    return Advice("unknown", (), because(Purpose.NO_WAY_SEEN), plan)
