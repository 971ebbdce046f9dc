"""Each player's one ranked attempt at a daily deal."""

import asyncio
import hmac
from contextlib import suppress
from datetime import date

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import closes_at, day_of
from solitaire.service.dailies.deals import daily_deal, secret
from solitaire.service.dailies.kind import Daily
from solitaire.service.dailies.model import Attempt
from solitaire.service.dailies.ranks import credit
from solitaire.service.errors import ConflictError, Refusal, RefusedError, RepeatError
from solitaire.service.games import steps
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Details, Game
from solitaire.service.games.queries import list_games
from solitaire.service.games.start import add_game, admit, new_game
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import ANYONE, Request
from solitaire.service.ports import Tables
from solitaire.service.results.model import periods
from solitaire.solver.advice.dealer import DAILY_VARIANTS
from solitaire.solver.advice.hints import plan_for


async def open_daily(service: Service, request: Request, key: str, day: date) -> int:
    """The id of the player's attempt while the day is open, and then of an unranked game."""
    now = service.now()
    if day > day_of(now):
        raise RefusedError(Refusal.DAY_NOT_COME)
    async with service.store.read() as tables:
        attempt = await tables.dailies.attempt(request.player.id, key, day)
    is_open = now <= closes_at(day)
    if attempt and (is_open or not attempt.finished):
        game_id = attempt.game_id
    elif is_open and day != day_of(now):
        raise RefusedError(Refusal.DAY_STILL_OPEN, when=closes_at(day))
    elif is_open:
        game_id = await _start(service, request, key, day, ranked=True)
    else:
        running = await list_games(service, request.player.id, "running")
        deal = key, str(day)
        begun = [one.id for one, _ in running if (one.variant.key, one.kind.deal_name) == deal]
        game_id = begun[0] if begun else await _start(service, request, key, day, ranked=False)
    if is_open and request.guild_id:
        await _enter(service, request, key, day)
        await _update_place(service, game_id, request.guild_id)
    elif attempt and attempt.game_id == game_id:
        await _update_place(service, game_id)
    return game_id


async def todays_attempts(service: Service, player_id: int) -> dict[str, Attempt | None]:
    today = day_of(service.now())
    async with service.store.read() as tables:
        return {key: await tables.dailies.attempt(player_id, key, today) for key in DAILY_VARIANTS}


async def keep_attempts_spent(tables: Tables, player_id: int, today: date, salt: bytes) -> None:
    """For a player about to be erased: who has seen an open deal's cards gets no new attempt."""
    for attempt in await tables.dailies.attempts(player_id):
        if attempt.day == today:
            with suppress(ConflictError):
                spent = Attempt(attempt.key, today, 0)
                await tables.dailies.add_attempt(_stand_in(salt, player_id, today), spent)


async def forget_spent_attempts(service: Service) -> None:
    async with service.store.write() as tables:
        await tables.dailies.drop_stand_ins(day_of(service.now()))


def _stand_in(salt: bytes, player_id: int, day: date) -> int:
    """An id below every other, which differs from day to day."""
    code = hmac.digest(salt, f"player {player_id} {day}".encode(), "sha256")
    return ANYONE - 1 - int.from_bytes(code[:7])


async def _start(service: Service, request: Request, key: str, day: date, *, ranked: bool) -> int:
    player = await admit(service, request.player)
    async with service.turn_of(player.id):
        daily = await daily_deal(service, key, day)
    kind = Daily(day=day, grade=daily.grade, ranked=ranked)
    change = new_game(service, request, kind, [player], daily.deal, Details(private=True))
    plan = await asyncio.to_thread(plan_for, daily.deal.start(), daily.proof)
    steps.deal_out(change, daily.deal, plan)
    stand_in = _stand_in(await secret(service), player.id, day)
    with suppress(ConflictError, RepeatError):
        async with service.store.write() as tables:
            if ranked:
                if await tables.dailies.attempt(stand_in, key, day):
                    raise RefusedError(Refusal.ATTEMPT_SPENT)
                await tables.dailies.add_attempt(player.id, Attempt(key, day, request.id))
            await add_game(tables, request, change)
        return request.id
    # A repeat, or the same player in another server at the same moment.
    async with service.store.read() as tables:
        attempt = await tables.dailies.attempt(player.id, key, day) if ranked else None
    return attempt.game_id if attempt else request.id


async def _enter(service: Service, request: Request, key: str, day: date) -> None:
    """The one attempt shows in every server where the player opens that day's deal."""
    player, guild_id = request.player, request.guild_id
    async with service.store.write() as tables:
        if (attempt := await tables.dailies.attempt(player.id, key, day)) is None:
            return
        await tables.results.enrol(guild_id, player)
        if await tables.results.enter(guild_id, key, periods(day)["today"], player.id):
            await credit(tables, guild_id, player.id, attempt, service.now())


async def with_place_of_now(service: Service, view: GameView) -> GameView:
    """For a game that is opened again: others may have played a finished daily since."""
    if not Daily.find(view) or view.outcome is None or view.seat is None:
        return view
    game = await _update_place(service, view.id)
    return view_for(game, view.players[view.seat].id, service.now())


async def _update_place(service: Service, game_id: int, guild_id: int | None = None) -> Game:
    """A result tells the place in the server where it was last opened."""

    async def decide(change: Change) -> None:
        game, daily = change.game, Daily.of(change.game)
        before = daily.placed_in, daily.score
        if guild_id is not None:
            daily.placed_in = None if guild_id == game.guild_id else guild_id
        async with service.store.read() as tables:
            daily.score = await daily.score_now(tables, game)
        change.effect = "none" if (daily.placed_in, daily.score) == before else "quiet"

    return (await change_game(service, game_id, decide)).game
