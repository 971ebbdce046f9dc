"""One change to one game: load it, decide, and commit under a version check."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from solitaire.service.context import Service
from solitaire.service.errors import ConflictError, RefusedError, RepeatError, StaleError
from solitaire.service.games import clocks
from solitaire.service.games.model import Event, EventKind, Game
from solitaire.service.results.recording import count_result

_TRIES = 8


@dataclass
class Change:
    """A private copy of a game, and the events that are to be stored with it."""

    game: Game
    now: int
    interaction_id: int | None = None
    events: list[Event] = field(default_factory=list)

    def log(self, kind: EventKind, seat: int | None, **fields: Any) -> Event:
        game = self.game
        game.version += 1
        game.updated_at = self.now
        interaction_id = None if self.events else self.interaction_id
        self.events.append(Event(game.version, kind, self.now, seat, interaction_id, **fields))
        return self.events[-1]


async def change_game(
    service: Service,
    game_id: int,
    decide: Callable[[Change], Awaitable[None]],
    interaction_id: int | None = None,
) -> Game:
    """Returns the game once it is committed. If another write wins, `decide` is asked again."""
    for _ in range(_TRIES):
        game = await service.game(game_id)
        was_over = game.status == "over"
        change = Change(game, service.now(), interaction_id)
        await decide(change)
        game.wake_at = clocks.wake_at(game)
        try:
            if game.status == "over" and not was_over:
                async with service.store.write() as tables:
                    await count_result(tables, game, change.now)
                    await tables.games.save(game, change.events)
            else:
                await service.store.save(game, change.events)
        except ConflictError:
            continue
        except RepeatError:
            raise StaleError(await service.game(game_id)) from None
        game.revision += 1
        return game
    raise RefusedError("That game is changing too fast. Try again")
