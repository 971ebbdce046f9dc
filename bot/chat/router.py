"""From a custom id to its handler.

discord.py's own views are not used for this: they live in memory, they only log a handler's
exception, and a box that was opened before a restart would have nobody to answer it.
"""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

from bot.chat.context import Interaction, Visit
from bot.chat.pages.custom_ids import ASIDE, BOARD
from solitaire.service.errors import RefusedError, StaleError
from solitaire.service.games.execute import Action

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_ROUTES: dict[str, Handler] = {}
_DEEDS: dict[str, Handler] = {}


def _registrar(table: dict[str, Handler]) -> Callable[[str], Callable[[H], H]]:
    def named(name: str) -> Callable[[H], H]:
        def register(handler: H) -> H:
            table[name] = handler
            return handler

        return register

    return named


# `@route(name)` takes a handler of (visit, *arguments).
route = _registrar(_ROUTES)
# `@deed(name)` takes a handler of (visit, action, *arguments): something done to one game,
# the same whether a button, a question or a slash command led to it.
deed = _registrar(_DEEDS)


async def do(visit: Visit, name: str, game_id: int, version: int | None, *arguments: str) -> None:
    """One deed at a time for each game, so that its boards reach Discord in order."""
    action = Action(visit.request.player.id, game_id, visit.request.id, version)
    async with visit.bot.boards.lock(game_id):
        try:
            await _DEEDS[name](visit, action, *arguments)
        except StaleError as stale:
            await visit.bot.boards.show(visit, stale.game)
            if visit.source == "aside" or name == "typed":
                await visit.reply.say("The game had moved on, so nothing was changed.")


async def dispatch(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    name, *arguments = str(data.get("custom_id")).split(":")
    arguments += [*data.get("values", ()), *_typed(data.get("components", ()))]
    is_deed = name in (BOARD, ASIDE) and len(arguments) > 2 and arguments[2] in _DEEDS

    async def handle(visit: Visit) -> None:
        if is_deed:
            game_id, version, deed_name, *rest = arguments
            visit.source = "board" if name == BOARD else "aside"
            visit.version = int(version) if version else None
            await do(visit, deed_name, int(game_id), visit.version, *rest)
        elif name in _ROUTES:
            await _ROUTES[name](visit, *arguments)
        else:
            raise RefusedError("I don't know that button. `/board` brings your game back")

    label = arguments[2] if is_deed else name if name in _ROUTES else "unknown"
    await interaction.client.guard.serve(interaction, label, handle)


def _typed(components: list[dict[str, Any]]) -> Iterator[str]:
    for component in components:
        if "value" in component:
            yield component["value"]
        yield from _typed(
            component.get("components") or [*filter(None, [component.get("component")])]
        )
