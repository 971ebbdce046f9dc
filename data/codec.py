"""Between the service's values and table rows. What this writes, later versions must read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from solitaire.rules.moves import format_line, parse_line
from solitaire.rules.snapshot import (
    pack,
    pack_deal,
    pack_played,
    unpack,
    unpack_deal,
    unpack_played,
)
from solitaire.service.addresses import Address, Display
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Details, Event, Game, Seat
from solitaire.service.kinds import KINDS
from solitaire.service.players.model import Player, Preferences
from solitaire.service.races.clock import Run
from solitaire.service.races.model import LIVE, Entry, Particulars, Race
from solitaire.service.ratings.model import RatingChange

_DETAILS = TypeAdapter(Details)
_PARTS = {key: TypeAdapter(kind) for key, kind in KINDS.items()}
_PREFERENCES = TypeAdapter(Preferences)


def pack_preferences(preferences: Preferences) -> str:
    return _PREFERENCES.dump_json(preferences).decode()


@lru_cache(maxsize=512)
def unpack_preferences(text: str | None) -> Preferences:
    return _PREFERENCES.validate_json(text or "{}")


def changing_columns(game: Game) -> dict[str, Any]:
    return {
        "status": game.status,
        "version": game.version,
        "revision": game.revision,
        "updated_at": game.updated_at,
        "wake_at": game.wake_at,
        "position": pack(game.position),
        "recent": " ".join(map(pack_played, game.recent)),
        "details": _DETAILS.dump_json(game.details).decode(),
        "part": _PARTS[game.kind.key].dump_json(kind_of(game)).decode(),
    }


def game_row(game: Game) -> dict[str, Any]:
    fixed = {"id": game.id, "kind": game.kind.key, "guild_id": game.guild_id}
    return fixed | {
        "shard_key": game.shard_key,
        "created_at": game.created_at,
        "deal": pack_deal(game.deal),
        **changing_columns(game),
    }


def seat_columns(seat: Seat) -> dict[str, Any]:
    columns = seat._asdict()
    player = columns.pop("player")
    return {"player_id": player.id, "name": player.name, **columns}


def game_of(rows: Sequence[Row[Any]]) -> Game:
    """From the game's row joined with each of its seats, in their order."""
    row = rows[0]
    seats = [
        Seat(
            Player(one.player_id, one.name, unpack_preferences(one.preferences)),
            one.seat_status,
            one.acted,
            one.place,
            one.touched_at,
        )
        for one in rows
    ]
    return Game(
        row.id,
        _PARTS[row.kind].validate_json(row.part),
        row.status,
        row.guild_id,
        seats,
        unpack_deal(row.deal),
        unpack(row.position),
        row.created_at,
        row.updated_at,
        _DETAILS.validate_json(row.details),
        tuple(map(unpack_played, row.recent.split())),
        row.version,
        row.revision,
        row.wake_at,
        row.shard_key,
    )


def display_of(row: Row[Any]) -> Display:
    fields = row._asdict()
    return Display(address=Address(*map(fields.pop, Address._fields)), **fields)


def event_row(game_id: int, event: Event) -> dict[str, Any]:
    position = event.position and pack(event.position)
    moves = format_line(event.moves)
    return {**event._asdict(), "game_id": game_id, "moves": moves, "position": position}


def event_of(row: Row[Any]) -> Event:
    fields = row._asdict()
    fields["moves"] = parse_line(row.moves)
    if fields.get("position"):
        fields["position"] = unpack(row.position)
    return Event(**fields)


@dataclass
class _EntryDetails:
    run: Run
    rating: RatingChange | None


_PARTICULARS = TypeAdapter(Particulars)
_ENTRY = TypeAdapter(_EntryDetails)


def race_row(race: Race) -> dict[str, Any]:
    """Without its card, which is kept apart from the race's own changes."""
    return {
        "id": race.id,
        "status": race.status,
        "revision": race.revision,
        "guild_id": race.guild_id,
        "created_at": race.created_at,
        "channel_id": race.channel_id,
        "visited": race.visited,
        "live_in": race.channel_id if race.status in LIVE and race.has_card else None,
        "wake_at": race.wake_at,
        "deal": race.deal and pack_deal(race.deal),
        "details": _PARTICULARS.dump_json(race.particulars).decode(),
    }


def entry_rows(race: Race) -> list[dict[str, Any]]:
    return [
        {
            "contest_id": race.id,
            "number": number,
            "player_id": entry.player.id,
            "name": entry.player.name,
            "game_id": entry.game_id,
            "seat": entry.seat,
            "place": entry.place,
            "details": _ENTRY.dump_json(_EntryDetails(entry.run, entry.rating)).decode(),
        }
        for number, entry in enumerate(race.entries)
    ]


def race_of(rows: Sequence[Row[Any]]) -> Race:
    """From the race's row joined with each of its entries, if it has any."""
    row = rows[0]
    return Race(
        row.id,
        row.status,
        row.guild_id,
        row.channel_id,
        row.created_at,
        [_entry_of(one) for one in rows if one.entry],
        unpack_deal(row.deal) if row.deal else None,
        _PARTICULARS.validate_json(row.details),
        row.message_id,
        row.revision,
        row.wake_at,
        row.visited,
    )


def _entry_of(row: Row[Any]) -> Entry:
    player = Player(row.player_id, row.name, unpack_preferences(row.preferences))
    details = _ENTRY.validate_json(row.entry)
    return Entry(player, row.game_id, row.seat, details.run, row.place, details.rating)
