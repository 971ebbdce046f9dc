"""The one way to write a game: load it, decide, and commit if nobody else has written it since."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from solitaire.service.context import Service
from solitaire.service.dailies import assistance
from solitaire.service.dailies.scores import score_of
from solitaire.service.errors import (
    ConflictError,
    Refusal,
    RefusedError,
    RepeatError,
    StaleError,
)
from solitaire.service.games import clocks
from solitaire.service.games.model import Change, Event, Game
from solitaire.service.ports import Tables
from solitaire.service.results.recording import count_result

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
                if game.mode.is_simultaneous:
                    return await _queue_on_the_row(service, game_id, decide, command_id)
        except RepeatError:
            raise StaleError from None
    raise RefusedError(Refusal.CHANGING_TOO_FAST)


async def _try(service: Service, game: Game, decide: Decide, command_id: str | None) -> Change:
    await decide(change := Change(game, service.now(), command_id))
    if change.ends_the_game:
        await assistance.judge(service, change)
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
    """Against quick players in another process, one could lose every try.

    In a simultaneous game `decide` never waits, so it can run in a transaction.
    """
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
    _wind_up(change)
    heat = change.game.details.heat
    if change.takes_first_hint:
        await assistance.learn_from_hint(tables, change.game)
    if change.ends_the_game and heat is None:
        await count_result(tables, change)
        change.game.details.score = await score_of(tables, change.game)
    await tables.games.save(change)
    if change.ends_the_game and heat:
        await tables.races.set_timer(heat.race_id, change.now)  # to see if it was the last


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
