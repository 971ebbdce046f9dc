"""Solving a solo game from any position, with every hidden card known."""

from math import ceil
from typing import Literal, NamedTuple

from solitaire.rules.moves import Move
from solitaire.rules.position import Position
from solitaire.solver.search import bag, beam
from solitaire.solver.search.budget import Budget, OutOfBudgetError
from solitaire.solver.search.complete import CompleteSearch
from solitaire.solver.search.lazy import LazySearch
from solitaire.solver.search.lines import write_out
from solitaire.solver.search.packed import Action, Game, State
from solitaire.solver.search.relaxed import RelaxedGame
from solitaire.solver.search.schedule import schedule
from solitaire.solver.search.shorten import shorten
from solitaire.solver.search.steps import Table, steps_of_actions

Verdict = Literal["won", "lost", "unknown"]

DEFAULT_NODES = 100_000
# Positions of the relaxed game for each of the quick search, by the rows that are left.
_RELAXED_SHARES = (4, 2, 2, 1, 1 / 16, 0)
_TURN = 1000  # the effort that the provers go by once the quick search has ended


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
    """A quick search takes turns with the two that can prove a loss."""
    start = game.pack(position)
    provers = None
    spent = 0
    for actions in (bag if game.bag else beam).attempts(game, start, budget):
        if actions is not None:
            return "won", actions
        provers = provers or _Provers(game, start, budget)
        if outcome := provers.advance(budget.spent - spent):
            return outcome
        spent = budget.spent
    provers = provers or _Provers(game, start, budget)
    while not provers.full:
        if outcome := provers.advance(_TURN):
            return outcome
    return "unknown", ()


class _Provers:
    """The relaxed game and the complete search, each with its share of the effort."""

    def __init__(self, game: Game, start: State, budget: Budget) -> None:
        self._relaxed = None if game.variant.moves_groups else RelaxedGame(game, start, budget)
        self._complete = CompleteSearch(game, start, budget)
        rows = len(start[2][:: game.width]) if game.rows else 0
        self._relaxed_share = _RELAXED_SHARES[min(rows, len(_RELAXED_SHARES) - 1)]
        # While rows remain, only a position with hardly a move can be searched to its end.
        self._complete_share = 1 / 8 / max(1, 3 * rows)
        if self._relaxed and LazySearch.suits(game):
            self._complete = LazySearch(game, start, budget, self._relaxed)
            self._complete_share = 1 / 2

    @property
    def full(self) -> bool:
        return self._complete.full

    def advance(self, effort: int) -> tuple[Verdict, Action] | None:
        """Take a turn after the quick search has looked at so many positions."""
        if self._relaxed and self._relaxed.is_lost(ceil(effort * self._relaxed_share)):
            return "lost", ()
        if (actions := self._complete.advance(ceil(effort * self._complete_share))) is not None:
            return "won", actions
        return ("lost", ()) if self._complete.lost else None


def _line(game: Game, position: Position, actions: Action) -> tuple[Move, ...] | None:
    start = Table(game, position)
    steps = shorten(start, steps_of_actions(start, actions))
    scheduled = schedule(start, steps) if game.bag else None
    return (scheduled and write_out(position, scheduled)) or write_out(position, steps)
