"""The daily deal and each player's one ranked attempt at it."""

import asyncio
import hmac
import secrets
from contextlib import suppress
from datetime import date, timedelta

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import closes_at, day_of
from solitaire.service.errors import ConflictError, RefusedError, RepeatError
from solitaire.service.games import steps
from solitaire.service.games.change import Change, change_game
from solitaire.service.games.execute import check_seat
from solitaire.service.games.model import Details, Game
from solitaire.service.games.queries import running_games
from solitaire.service.games.start import add_game, admit, new_game
from solitaire.service.players.model import ANYONE, NO_SERVER, Request
from solitaire.service.results.recording import credit, periods
from solitaire.service.rows import Attempt, DailyDeal
from solitaire.solver.dealer import DAILY_VARIANTS, make_daily
from solitaire.solver.hints import plan_for

_DAYS_AHEAD = 2


async def daily_deal(service: Service, key: str, day: date) -> DailyDeal:
    """The stored deal, made first if there is none. Once stored it never changes."""
    async with service.store.read() as tables:
        if stored := await tables.dailies.get(key, day):
            return stored
    made = await service.workers.slow.run(make_daily, key, day, await _secret(service))
    async with service.store.write() as tables:
        await tables.dailies.add(DailyDeal(day, made.deal, made.proof, made.grade, made.score))
    return await daily_deal(service, key, day)


async def _secret(service: Service) -> bytes:
    async with service.store.write() as tables:
        return bytes.fromhex(await tables.installation.keep("daily secret", secrets.token_hex(32)))


async def make_ahead(service: Service, days: int = _DAYS_AHEAD) -> None:
    today = day_of(service.now())
    for ahead in range(days + 1):
        for key in DAILY_VARIANTS:
            await daily_deal(service, key, today + timedelta(days=ahead))


async def open_daily(service: Service, request: Request, key: str, day: date) -> Game:
    """The player's attempt while the day is open, and an unranked game once it has closed."""
    now = service.now()
    if day > day_of(now):
        raise RefusedError("That day has not come yet. A new deal comes at 00:00 UTC")
    async with service.store.read() as tables:
        attempt = await tables.dailies.attempt(request.player.id, key, day)
    is_open = now <= closes_at(day)
    if attempt and (is_open or not attempt.finished):
        game = await service.game(attempt.game_id)
    elif is_open and day != day_of(now):
        raise RefusedError(
            "Others are still finishing that deal. You can play it, unranked, "
            f"from <t:{closes_at(day)}:t>"
        )
    elif is_open:
        await _refuse_a_second_attempt(service, request.player.id, key, day)
        game = await _start(service, request, key, day, ranked=True)
    else:
        here, elsewhere = await running_games(service, request)
        begun = [one for one in here + elsewhere if one.details.day == day]
        begun = [one for one in begun if one.deal.variant.key == key]
        game = begun[0] if begun else await _start(service, request, key, day, ranked=False)
    if is_open and request.guild_id != NO_SERVER:
        await _enter(service, request, key, day)
    return game


async def _refuse_a_second_attempt(service: Service, player_id: int, key: str, day: date) -> None:
    stand_in = await _stand_in(service, player_id, day)
    async with service.store.read() as tables:
        if await tables.dailies.attempt(stand_in, key, day):
            raise RefusedError(
                "You played this daily before you deleted your data. Come back tomorrow"
            )


async def keep_attempts_spent(service: Service, player_id: int) -> None:
    """For a player about to be erased: who has seen an open deal's cards gets no new attempt."""
    async with service.store.read() as tables:
        attempts = await tables.dailies.attempts(player_id)
    for attempt in attempts:
        if attempt.day == day_of(service.now()):
            stand_in = await _stand_in(service, player_id, attempt.day)
            with suppress(ConflictError):
                async with service.store.write() as tables:
                    await tables.dailies.add_attempt(stand_in, Attempt(attempt.key, attempt.day, 0))


async def forget_spent_attempts(service: Service) -> None:
    async with service.store.write() as tables:
        await tables.dailies.drop_stand_ins(day_of(service.now()))


async def _stand_in(service: Service, player_id: int, day: date) -> int:
    """An id below every other, which differs from day to day."""
    code = hmac.digest(await _secret(service), f"player {player_id} {day}".encode(), "sha256")
    return ANYONE - 1 - int.from_bytes(code[:7])


async def _start(service: Service, request: Request, key: str, day: date, *, ranked: bool) -> Game:
    player = await admit(service, request.player)
    async with service.turn_of(player.id):
        daily = await daily_deal(service, key, day)
    details = Details(private=True, proven=True, day=day, grade=daily.grade, ranked=ranked)
    change = new_game(service, request, "daily", [player], daily.deal, details)
    plan = await asyncio.to_thread(plan_for, daily.deal.start(), daily.proof)
    steps.deal_out(change, daily.deal, plan)
    with suppress(ConflictError, RepeatError):
        async with service.store.write() as tables:
            if ranked:
                await tables.dailies.add_attempt(player.id, Attempt(key, day, request.id))
            await add_game(tables, change)
        return change.game
    # A repeat, or the same player in another server at the same moment.
    async with service.store.read() as tables:
        attempt = await tables.dailies.attempt(player.id, key, day) if ranked else None
    return await service.game(attempt.game_id if attempt else request.id)


async def _enter(service: Service, request: Request, key: str, day: date) -> None:
    """The one attempt shows in every server where the player opens that day's deal."""
    player, guild_id = request.player, request.guild_id
    async with service.store.write() as tables:
        await tables.results.enrol(guild_id, player)
        attempt = await tables.dailies.attempt(player.id, key, day)
        if attempt and await tables.results.enter(guild_id, key, periods(day)["today"], player.id):
            await credit(tables, guild_id, player.id, attempt, service.now())


def check_share(game: Game, request: Request) -> None:
    """Once in each channel, so that a double tap posts once."""
    check_seat(game, request.player.id)
    if request.channel_id in game.details.shared_in:
        raise RefusedError("You have shared this result here already")


async def note_share(service: Service, request: Request, game_id: int) -> None:
    async def decide(change: Change) -> None:
        change.game.details.shared_in.append(request.channel_id)

    await change_game(service, game_id, decide)
