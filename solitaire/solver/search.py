"""Solving a solo game from any position, with every hidden card known."""

from typing import Literal, NamedTuple

from solitaire.rules.moves import Move
from solitaire.rules.position import Position
from solitaire.solver import bag, beam
from solitaire.solver.budget import Budget, OutOfBudgetError
from solitaire.solver.complete import CompleteSearch
from solitaire.solver.lines import write_out
from solitaire.solver.packed import Action, Game
from solitaire.solver.schedule import schedule
from solitaire.solver.shorten import shorten
from solitaire.solver.steps import Table, steps_of_actions

Verdict = Literal["won", "lost", "unknown"]

DEFAULT_NODES = 100_000


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # of a win, every one written out
    nodes: int  # positions looked at


def solve(
    position: Position, *, nodes: int | None = None, seconds: float | None = None
) -> Solution:
    """Search until `nodes` positions were looked at or `seconds` of processor time have passed.

    With neither, `DEFAULT_NODES` is the limit. Without `seconds` the answer is the same on any
    machine. A win has been replayed through the rules, and a loss is proven.
    """
    if position.variant.is_match:
        raise ValueError("Only a solo game can be solved")
    if position.result:
        return Solution("won", (), 0)
    budget = Budget(DEFAULT_NODES if nodes is None and seconds is None else nodes, seconds)
    game = Game(position.variant)
    try:
        verdict, actions = _search(game, position, budget)
    except OutOfBudgetError:
        verdict = "unknown"
    if verdict != "won":
        return Solution(verdict, (), budget.spent)
    moves = _line(game, position, actions)
    return Solution("won" if moves else "unknown", moves or (), budget.spent)


def _search(game: Game, position: Position, budget: Budget) -> tuple[Verdict, Action]:
    """A quick search and the complete one take turns."""
    start = game.pack(position)
    complete = CompleteSearch(game, start, budget)
    # While rows remain, a proof is out of reach and wins come from the quick search.
    share = 64 if game.rows and position.layout.stock else 8
    spent = 0
    for actions in (bag if game.bag else beam).attempts(game, start, budget):
        if actions is None:
            actions = complete.advance((budget.spent - spent) // share + 1)
            spent = budget.spent
        if actions is not None:
            return "won", actions
        if complete.lost:
            return "lost", ()
    while not complete.lost and not complete.full:
        if (actions := complete.advance(1000)) is not None:
            return "won", actions
    return "lost" if complete.lost else "unknown", ()


def _line(game: Game, position: Position, actions: Action) -> tuple[Move, ...] | None:
    start = Table(game, position)
    steps = shorten(start, steps_of_actions(start, actions))
    scheduled = schedule(start, steps) if game.bag else None
    return (scheduled and write_out(position, scheduled)) or write_out(position, steps)
