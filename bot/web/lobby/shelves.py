"""What a section of the start page is given, and what it is made of."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, NamedTuple

from bot.web.protocol import Json
from render.text.parts import parts
from solitaire.service.context import Service
from solitaire.service.players.model import SignIn
from solitaire.service.watching import Watch


class Look(NamedTuple):
    """A section tells `changes` what it depends on, and is made again when that changes."""

    service: Service
    sign_in: SignIn
    changes: Watch

    @property
    def player_id(self) -> int:
        return self.sign_in.player.id


Section = Callable[[Look], Coroutine[Any, Any, list[Json]]]  # gives shelves
Cards = Sequence[str | None]  # for show; None lies face down


def shelf(
    name: str,
    title: str,
    entries: Iterable[Json],
    *,
    note: str = "",
    within: str | None = None,
    small: bool = False,
) -> Json:
    """A later one of the same name adds its entries. One with no entries or note is left out."""
    fields = {"name": name, "title": title, "note": parts(note), "within": within, "small": small}
    return fields | {"entries": list(entries)}


def tile(
    label: str,
    detail: str,
    send: Json | None,
    cards: Cards = (),
    *,
    actions: Sequence[Json] = (),
    urgent: bool = False,
    behind: Sequence[Json] = (),
) -> Json:
    """`actions` are tiles that stand on it as buttons. A tap shows those `behind` it."""
    fields = {"label": label, "detail": parts(detail), "send": send, "cards": cards}
    return fields | {"actions": actions, "urgent": urgent, "behind": behind}


def start(kind: str, **fields: object) -> Json:
    return {"type": "start", "kind": kind, **fields}


def opening(game_id: int) -> Json:
    return {"type": "open", "game": str(game_id)}
