"""From an interaction to its handler.

discord.py's own views are not used for this: they live in memory, they only log a handler's
exception, and a box that was opened before a restart would have nobody to answer it.
"""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.boundary import Boundary
from bot.chat.answering.context import Context, Handler
from bot.chat.api.errors import NoticeError
from bot.chat.pages.custom_ids import BOARD, PROMPT
from render.text.notices import Notice
from solitaire.service.addresses import BoardId

P = ParamSpec("P")
Interaction = discord.Interaction[Any]
Tree = app_commands.CommandTree[Any]


class Router:
    def __init__(self, context: Callable[[Interaction], Context], boundary: Boundary) -> None:
        self._context, self._boundary = context, boundary

    def add_commands(self, tree: Tree) -> None:
        for (name, description, audience), handler in routes.commands.items():
            slash = tree.command(name=name, description=description)(self.slash(handler))
            if audience != "anyone":
                app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(slash)
                app_commands.allowed_installs(guilds=True, users=False)(slash)
            if audience == "admins":
                slash.default_permissions = discord.Permissions(manage_guild=True)
        for label, handler in routes.user_menu.items():
            tree.context_menu(name=label)(self.slash(handler))

    def slash(
        self, handler: Callable[Concatenate[Context, P], Awaitable[None]]
    ) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
        """A slash command's callback. Its options are read from the handler's signature."""

        @functools.wraps(handler)
        async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            name = f"/{interaction.command.name}" if interaction.command else "command"
            await self.serve(interaction, name, lambda ctx: handler(ctx, *args, **kwargs))

        return callback

    async def serve(self, interaction: Interaction, name: str, handler: Handler) -> None:
        await self._boundary.serve(self._context(interaction), name, handler)

    async def dispatch(self, interaction: Interaction) -> None:
        """A button, a menu or a box."""
        data: dict[str, Any] = dict(interaction.data or {})
        name, *arguments = str(data.get("custom_id")).split(":")
        arguments += [*data.get("values", ()), *_typed(data.get("components", ()))]
        if name in (BOARD, PROMPT) and len(arguments) > 2 and arguments[2] in routes.actions:
            await self.serve(interaction, arguments[2], lambda ctx: _act(ctx, name, *arguments))
        elif handler := routes.handlers.get(name):
            await self.serve(interaction, name, lambda ctx: handler(ctx, *arguments))
        else:
            await self.serve(interaction, "unknown", _unknown)


async def _act(ctx: Context, on: str, board: str, version: str, action: str, *rest: str) -> None:
    ctx.reply.source = "board" if on == BOARD else "prompt"
    ctx.seen_version = int(version) if version else None
    await ctx.at_board(BoardId(*map(int, board.split("."))), routes.actions[action], *rest)


async def _unknown(_ctx: Context) -> None:
    raise NoticeError(Notice.UNKNOWN_BUTTON.text())


def _typed(components: list[dict[str, Any]]) -> Iterator[str]:
    for component in components:
        if "value" in component:
            yield component["value"]
        yield from _typed(
            component.get("components") or [*filter(None, [component.get("component")])]
        )
