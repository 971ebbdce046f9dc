"""A player's own data: what is stored, a copy of it, and its deletion."""

from typing import Any

from solitaire.service import limits
from solitaire.service.addresses import Address
from solitaire.service.context import Service
from solitaire.service.dailies.attempts import keep_attempts_spent
from solitaire.service.dailies.calendar import day_of
from solitaire.service.dailies.deals import secret
from solitaire.service.games.change import save
from solitaire.service.games.displays import display_of
from solitaire.service.games.exports import give_away, recorded_names, records_of
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, Game
from solitaire.service.games.views import view_for
from solitaire.service.players.model import ANYONE
from solitaire.service.races.upkeep import leave_races
from solitaire.service.tournaments.upkeep import leave_tournaments

_ALL = 100_000


async def summary(service: Service, player_id: int) -> dict[str, int]:
    """How many rows of each kind are about this player."""
    async with service.store.read() as tables:
        rows = await tables.players.rows(player_id)
        games = await tables.games.ids_of_player(player_id)
    return {"games": len(games)} | {table: len(found) for table, found in rows.items()}


async def copy_of(service: Service, player_id: int) -> dict[str, Any]:
    """Everything about a player. Cards that are still being played for stay out."""
    service.spend(limits.REPLAYS, player_id)
    async with service.store.read() as tables:
        rows = await tables.players.rows(player_id)
        game_ids = await tables.games.ids_of_player(player_id)
    games = []
    for game_id in game_ids:
        games.append(await _describe(service, player_id, game := await service.game(game_id)))
        if games[-1]["records"] and game.status == "running":
            await give_away(service, player_id, game)
    return {"player": player_id, **rows, "games": games}


async def _describe(service: Service, player_id: int, game: Game) -> dict[str, Any]:
    view = view_for(game, player_id, service.now())
    display = await display_of(service, *view.board)
    records = [] if view.why_secret else await records_of(service, game)
    return {
        "id": game.id,
        "kind": view.kind.family,
        "variant": game.deal.variant.key,
        "status": game.status,
        "players": recorded_names(game),
        **(display.address._asdict() if display else dict.fromkeys(Address._fields)),
        "created_at": game.created_at,
        "updated_at": game.updated_at,
        "records": [one.to_fields() for one in records],
    }


async def erase(service: Service, player_id: int) -> list[Address]:
    """In one transaction. Matches and races are resigned first, so that rivals keep the result.

    Returns where their own races and challenges to anyone were: nothing is left to redraw those.
    """
    now, salt = service.now(), await secret(service)
    async with service.store.write(alone=True) as tables:
        cards = await tables.races.drop_own(player_id)
        await leave_races(tables, player_id, service.instant())
        games = await tables.games.of_player(player_id, "invited", _ALL)
        unclaimed = [game.id for game in games if game.players[-1].id == ANYONE]
        addresses = await tables.displays.addresses(unclaimed)
        games += await tables.games.of_player(player_id, "running", _ALL)
        for game in games:
            kind_of(game).abandon(change := Change(game, now), game.own_seat(player_id))
            if change.events:
                await save(tables, change)
        await leave_tournaments(tables, player_id, now)
        await keep_attempts_spent(tables, player_id, day_of(now), salt)
        await tables.players.erase(player_id)
    return [*addresses.values(), *cards]
