"""What can go wrong with a use case. Rule violations arrive as `RuleError`."""

from solitaire.service.games.model import Game


class RefusedError(Exception):
    """A request that changed nothing. Its text is written for the player."""


class StaleError(Exception):
    """A repeat, or a click on a board that has moved on. Carries the game as it is now."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.id)
        self.game = game


class ConflictError(Exception):
    """Someone else wrote the row first."""


class RepeatError(Exception):
    """This interaction was stored before."""


class StoreUnavailableError(Exception):
    """The database is locked, full or out of reach."""


class BusyError(Exception):
    """Too many jobs are waiting for a worker already."""


class WorkerFailedError(Exception):
    """A job ran out of time or memory, or its worker died."""
