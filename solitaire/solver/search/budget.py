"""How much a search may do."""

import time


class OutOfBudgetError(Exception):
    """Ends a search from wherever it has got to."""


class Budget:
    """Counts the positions looked at. Without `seconds`, the machine's speed plays no part."""

    def __init__(self, nodes: int | None, seconds: float | None = None) -> None:
        self.spent = 0
        self._nodes = nodes
        self._deadline = None if seconds is None else time.process_time() + seconds

    def spend(self) -> None:
        spent = self.spent
        if self._nodes is not None and spent >= self._nodes:
            raise OutOfBudgetError
        if self._deadline is not None and not spent % 64 and time.process_time() >= self._deadline:
            raise OutOfBudgetError
        self.spent = spent + 1
