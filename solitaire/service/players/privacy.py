"""A player's own data: what is stored, a copy of it, and its deletion."""

from typing import Any

from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.dailies.attempts import keep_attempts_spent
from solitaire.service.games import steps
from solitaire.service.games.change import Change, change_game
from solitaire.service.games.exports import records_of, why_secret
from solitaire.service.games.lobby import close
from solitaire.service.games.model import Game, Place
from solitaire.service.players.model import ANYONE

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
    games = [await _describe(service, await service.game(game_id)) for game_id in game_ids]
    return {"player": player_id, **rows, "games": games}


async def _describe(service: Service, game: Game) -> dict[str, Any]:
    secret = why_secret(game, service.now())
    return {
        "id": game.id,
        "kind": game.kind,
        "variant": game.deal.variant.key,
        "status": game.status,
        "players": [player.name for player in game.players],
        **game.place._asdict(),
        "created_at": game.created_at,
        "updated_at": game.updated_at,
        "records": [] if secret else [one.to_fields() for one in await records_of(service, game)],
    }


async def erase(service: Service, player_id: int) -> list[Place]:
    """Open matches are resigned first, so that an opponent keeps the result.

    Returns where the challenges to anyone were: no game is left to redraw them from.
    """

    async def leave(change: Change) -> None:
        game = change.game
        seat = game.seat_of(player_id)
        if seat is not None and game.status == "running":
            steps.end_game(change, "resignation", 1 - seat)
        elif game.status == "invited":
            close(change, "withdrawn" if seat == 0 else "declined")
        game.details.outbox.redraw = True

    async with service.store.read() as tables:
        games = await tables.games.of_player(player_id, "invited", _ALL)
        games += await tables.games.of_player(player_id, "running", _ALL)
    for game in games:
        if game.kind == "match" and not game.against_computer:
            await change_game(service, game.id, leave)
    await keep_attempts_spent(service, player_id)
    async with service.store.write() as tables:
        await tables.players.erase(player_id)
    return [game.place for game in games if game.players[-1].id == ANYONE]
