"""Between the service's values and table rows. What this writes, later versions must read."""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from solitaire.rules.cards import CARDS
from solitaire.rules.moves import format_line, parse_line, parse_move
from solitaire.rules.snapshot import pack, pack_deal, unpack, unpack_deal
from solitaire.rules.view import Played
from solitaire.service.game import Details, Event, Game, Place
from solitaire.service.people import Player, Preferences

_DETAILS = TypeAdapter(Details)
_PREFERENCES = TypeAdapter(Preferences)


def pack_preferences(preferences: Preferences) -> str:
    return _PREFERENCES.dump_json(preferences).decode()


@lru_cache(maxsize=512)
def unpack_preferences(text: str | None) -> Preferences:
    return _PREFERENCES.validate_json(text or "{}")


@lru_cache(maxsize=4096)
def _pack_played(played: Played) -> str:
    cards = "".join(card.code for card in played.cards)
    turned = played.turned.code if played.turned else ""
    return f"{played.seat},{played.move},{cards},{turned},{played.automatic:d}"


@lru_cache(maxsize=4096)
def _unpack_played(text: str) -> Played:
    seat, move, codes, turned, automatic = text.split(",")
    cards = tuple(CARDS[codes[i : i + 2]] for i in range(0, len(codes), 2))
    return Played(int(seat), parse_move(move), cards, CARDS.get(turned), automatic == "1")


def changing_columns(game: Game) -> dict[str, Any]:
    other = game.players[1] if len(game.players) > 1 else None
    return {
        "status": game.status,
        "version": game.version,
        "revision": game.revision,
        "player1": other and other.id,
        "name1": other and other.name,
        "updated_at": game.updated_at,
        "wake_at": game.wake_at,
        "position": pack(game.position),
        "recent": " ".join(map(_pack_played, game.recent)),
        "details": _DETAILS.dump_json(game.details).decode(),
    }


def game_row(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "kind": game.kind,
        **game.place._asdict(),
        "player0": game.players[0].id,
        "name0": game.players[0].name,
        "created_at": game.created_at,
        "deal": pack_deal(game.deal),
        **changing_columns(game),
    }


def game_of(row: Row[Any]) -> Game:
    players = [Player(row.player0, row.name0, unpack_preferences(row.preferences0))]
    if row.player1 is not None:
        players.append(Player(row.player1, row.name1, unpack_preferences(row.preferences1)))
    return Game(
        row.id,
        row.kind,
        row.status,
        players,
        Place(row.guild_id, row.channel_id, row.message_id),
        unpack_deal(row.deal),
        unpack(row.position),
        row.created_at,
        row.updated_at,
        _DETAILS.validate_json(row.details),
        tuple(map(_unpack_played, row.recent.split())),
        row.version,
        row.revision,
        row.wake_at,
    )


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
