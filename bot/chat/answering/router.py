"""From an interaction to its handler.

discord.py's own views are not used for this: they live in memory, they only log a handler's
exception, and a box that was opened before a restart would have nobody to answer it.
"""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.chat.answering.boundary import Boundary
from bot.chat.answering.context import Context, Handler
from bot.chat.api.errors import NoticeError
from bot.chat.pages.custom_ids import BOARD, PROMPT
from bot.chat.posting.boards import Boards
from bot.chat.posting.posts import Posts
from bot.chat.roster import Roster
from render.text.notices import Notice
from solitaire.service.context import Service

P = ParamSpec("P")
Interaction = discord.Interaction[Any]
Tree = app_commands.CommandTree[Any]


class Router:
    def __init__(
        self, service: Service, boards: Boards, posts: Posts, roster: Roster, boundary: Boundary
    ) -> None:
        self._posts, self._roster = posts, roster
        self._service, self._boards, self._boundary = service, boards, boundary
        self._handlers: dict[str, Handler] = {}
        self._actions: dict[str, Handler] = {}

    def on(self, name: str, handler: Handler) -> None:
        """For the custom id `NAME:ARGUMENT...`, a handler of (context, *arguments)."""
        self._handlers[name] = handler

    def on_game(self, action: str, handler: Handler) -> None:
        """For an action on a board or a prompt, a handler of (context, game id, *arguments)."""
        self._actions[action] = handler

    def slash(
        self, handler: Callable[Concatenate[Context, P], Awaitable[None]]
    ) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
        """A slash command's callback. Its options are read from the handler's signature."""

        @functools.wraps(handler)
        async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            name = f"/{interaction.command.name}" if interaction.command else "command"
            await self.serve(interaction, name, lambda ctx: handler(ctx, *args, **kwargs))

        return callback

    def context(self, interaction: Interaction) -> Context:
        if interaction.guild_id:
            self._roster.heard_from(interaction.guild_id, interaction.user.id)
        return Context(interaction, self._service, self._boards, self._posts, self._roster)

    async def serve(self, interaction: Interaction, name: str, handler: Handler) -> None:
        await self._boundary.serve(self.context(interaction), name, handler)

    async def dispatch(self, interaction: Interaction) -> None:
        """A button, a menu or a box."""
        data: dict[str, Any] = dict(interaction.data or {})
        name, *arguments = str(data.get("custom_id")).split(":")
        arguments += [*data.get("values", ()), *_typed(data.get("components", ()))]
        is_action = name in (BOARD, PROMPT) and len(arguments) > 2 and arguments[2] in self._actions

        async def handle(ctx: Context) -> None:
            if is_action:
                board, version, action, *rest = arguments
                game_id, _, seat = board.partition(".")
                ctx.reply.source = "board" if name == BOARD else "prompt"
                ctx.seen_version = int(version) if version else None
                await ctx.at_game(int(game_id), self._actions[action], *rest, seat=int(seat or 0))
            elif name in self._handlers:
                await self._handlers[name](ctx, *arguments)
            else:
                raise NoticeError(Notice.UNKNOWN_BUTTON.text())

        label = arguments[2] if is_action else name if name in self._handlers else "unknown"
        await self.serve(interaction, label, handle)


def _typed(components: list[dict[str, Any]]) -> Iterator[str]:
    for component in components:
        if "value" in component:
            yield component["value"]
        yield from _typed(
            component.get("components") or [*filter(None, [component.get("component")])]
        )
