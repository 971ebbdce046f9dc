"""Taking the detours out of a line."""

from solitaire.solver.search.steps import DEAL, Step, Table

_ROUNDS = 4


def shorten(start: Table, steps: list[Step]) -> list[Step]:
    """The same end by fewer steps: wherever a card moves twice, once or never is tried."""
    steps = list(steps)
    tables = [start]
    for step in steps:
        tables.append(tables[-1].fork())
        tables[-1].play(step)
    # The bag search makes few detours, and `schedule` drops the steps that lead nowhere.
    for _ in range(1 if start.game.bag else _ROUNDS):
        before = len(steps)
        # Backwards, because a detour often serves only a later one.
        for first in range(len(steps) - 1, -1, -1):
            if first < len(steps) and steps[first] != DEAL:
                _cut(steps, tables, first)
        if len(steps) == before:
            break
    return steps


def _cut(steps: list[Step], tables: list[Table], first: int) -> None:
    card = steps[first][0]
    for second in range(first + 1, len(steps)):
        if steps[second][0] == card:
            between, direct = steps[first + 1 : second], steps[second]
            trials = [[*between, direct], [direct, *between]]
            break
    else:
        return
    goal = tables[second + 1]
    for trial in trials:
        if replayed := _replay(tables[first], trial, goal):
            steps[first : second + 1], tables[first + 1 : second + 2] = replayed
            tables[first + len(replayed[0])] = goal
            return


def _replay(table: Table, trial: list[Step], goal: Table) -> tuple[list[Step], list[Table]] | None:
    """The steps of a trial that are needed and the table after each, if it ends like `goal`."""
    steps, tables = [], []
    for step in trial:
        after = table.fork()
        if after.play(step):
            table = after
            steps.append(step)
            tables.append(table)
        elif table.under(step[0]) != step[1]:
            return None
    in_time = table.clock <= goal.clock or not table.game.limited
    if in_time and table.piles == goal.piles and table.talon == goal.talon:
        return steps, tables
    return None
