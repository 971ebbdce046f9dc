"""The one way to write a game: load it, decide, and commit if nobody else has written it since."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from solitaire.service.context import Service
from solitaire.service.errors import (
    ConflictError,
    Refusal,
    RefusedError,
    RepeatError,
    StaleError,
)
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, Event, Game
from solitaire.service.ports import Tables

TRIES = 8

Decide = Callable[[Change], Awaitable[None]]


async def change_game(
    service: Service,
    game_id: int,
    decide: Decide,
    command_id: str | None = None,
) -> Change:
    """Returns once it is committed. If another write wins, `decide` is asked again."""
    async with service.queue_at(game_id):
        try:
            for _ in range(TRIES):
                game = await service.game(game_id)
                with suppress(ConflictError):
                    return await _try(service, game, decide, command_id)
                if kind_of(game).queues_on_its_row:
                    return await _queue_on_the_row(service, game_id, decide, command_id)
        except RepeatError:
            raise StaleError from None
    raise RefusedError(Refusal.CHANGING_TOO_FAST)


async def _try(service: Service, game: Game, decide: Decide, command_id: str | None) -> Change:
    await decide(change := Change(game, service.now(), command_id))
    if change.ends_the_game:
        await kind_of(game).judge(service, change)
    if change.ends_the_game or change.takes_first_hint:
        async with service.store.write() as tables:
            await save(tables, change)
    elif change.effect != "none":
        _wind_up(change)
        await service.store.save(change)
    return change


async def _queue_on_the_row(
    service: Service, game_id: int, decide: Decide, command_id: str | None
) -> Change:
    """Its `decide` never waits, so it can run in a transaction."""
    async with service.store.write() as tables:
        await tables.games.lock([game_id])
        if (game := await tables.games.get(game_id)) is None:
            raise RefusedError(Refusal.NO_SUCH_GAME)
        await decide(change := Change(game, service.now(), command_id))
        if change.effect != "none":
            await save(tables, change)
    return change


async def save(tables: Tables, change: Change) -> None:
    """As part of a larger transaction. A result is counted in the one that ends its game."""
    game, kind = change.game, kind_of(change.game)
    if change.ends_the_game:
        await tables.games.hold(change)  # or a result that lost the race would be counted first
    if change.takes_first_hint:
        await kind.note_first_hint(tables, game)
    if change.ends_the_game:
        await kind.conclude(tables, change)
    _wind_up(change)
    await tables.games.save(change)
    if change.ends_the_game and game.details.source:
        await tables.games.set_timer(*game.details.source, change.now)


def _wind_up(change: Change) -> None:
    change.game.revision += 1
    change.game.wake_at = falls_due_at(change.game)


def falls_due_at(game: Game) -> int | None:
    return kind_of(game).falls_due_at(game) if game.status in ("invited", "running") else None


async def event_at(service: Service, change: Change, version: int | None) -> Event:
    """An event of the log, or one that the change is about to add."""
    assert version is not None
    for event in change.events:
        if event.version == version:
            return event
    async with service.store.read() as tables:
        return await tables.games.event(change.game.id, version)
