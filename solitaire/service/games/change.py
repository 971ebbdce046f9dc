"""The one way to write a game: load it, decide, and commit if nobody else has written it since."""

from collections.abc import Awaitable, Callable

from solitaire.service.context import Service
from solitaire.service.errors import ConflictError, Refusal, RefusedError, RepeatError, StaleError
from solitaire.service.games import clocks
from solitaire.service.games.model import Change, Event
from solitaire.service.ports import Tables
from solitaire.service.results.recording import count_result

TRIES = 8


async def change_game(
    service: Service,
    game_id: int,
    decide: Callable[[Change], Awaitable[None]],
    command_id: str | None = None,
) -> Change:
    """Returns once it is committed. If another write wins, `decide` is asked again."""
    for _ in range(TRIES):
        change = Change(await service.game(game_id), service.now(), command_id)
        await decide(change)
        try:
            if change.ends_the_game:
                async with service.store.write() as tables:
                    await save(tables, change)
            elif change.effect != "none":
                _wind_up(change)
                await service.store.save(change)
        except ConflictError:
            continue
        except RepeatError:
            raise StaleError from None
        return change
    raise RefusedError(Refusal.CHANGING_TOO_FAST)


async def save(tables: Tables, change: Change) -> None:
    """As part of a larger transaction. A result is counted in the one that ends its game."""
    _wind_up(change)
    if change.ends_the_game:
        await count_result(tables, change.game, change.now)
    await tables.games.save(change)


def _wind_up(change: Change) -> None:
    change.game.revision += 1
    change.game.wake_at = clocks.falls_due_at(change.game)


async def event_at(service: Service, change: Change, version: int | None) -> Event:
    """An event of the log, or one that the change is about to add."""
    assert version is not None
    for event in change.events:
        if event.version == version:
            return event
    async with service.store.read() as tables:
        return await tables.games.event(change.game.id, version)
