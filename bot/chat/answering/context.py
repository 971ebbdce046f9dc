"""One interaction, as a handler sees it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec

import discord

from bot.chat.answering.responder import Responder
from bot.chat.api.errors import NoticeError
from bot.chat.pages.options import Options, theme_of
from bot.chat.pages.page import Page
from bot.chat.pages.table import Entrance
from bot.chat.posting.boards import Boards
from bot.chat.posting.posts import Posts
from bot.chat.roster import Roster
from bot.names import stored_name
from render.art.theme import Theme
from render.text.notices import Notice
from solitaire.service.addresses import BoardId
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError, StaleError
from solitaire.service.games import views
from solitaire.service.games.commands import Command
from solitaire.service.games.execute import execute, view_to_act
from solitaire.service.games.views import GameView
from solitaire.service.players.model import Player, Request
from solitaire.service.players.preferences import preferences_of

P = ParamSpec("P")
Handler = Callable[..., Awaitable[None]]


def player_of(user: discord.abc.User) -> Player:
    return Player(user.id, stored_name(user.display_name, user.name))


@dataclass
class Context:
    interaction: discord.Interaction[Any]
    service: Service
    boards: Boards
    posts: Posts
    roster: Roster
    entrance: Entrance | None  # to the live table, if the host serves it
    seen_version: int | None = None  # of the game, as what was clicked showed it
    leaves_no_trace: bool = False  # not even the player's language is stored

    def __post_init__(self) -> None:
        interaction = self.interaction
        self.reply = Responder(interaction, self.boards.uploads)
        self.player, self.languages = player_of(interaction.user), self.boards.languages
        self.guild_id, self.channel_id = self.reply.address[:2]
        self.request = Request(interaction.id, self.player).at(self.reply.address)

    def in_public(self) -> AbstractAsyncContextManager[None]:
        """Around making a message that the whole channel reads."""
        return self.languages.for_server(self.reply.address.discords_id)

    def check_server(self) -> None:
        if not self.guild_id:
            raise NoticeError(Notice.MEMBERS_ONLY.text())

    def check_admin(self) -> None:
        self.check_server()
        if not self.interaction.permissions.manage_guild:
            raise NoticeError(Notice.ADMINS_ONLY.text())

    async def at_board(self, board: BoardId, handler: Handler, *arguments: object) -> None:
        """One handler at a time for each board, so that its pictures reach Discord in order."""
        game_id = board.game_id
        async with self.boards.lock(*board):
            try:
                await handler(self, game_id, *arguments)
            except StaleError:
                await self.show(await self.view(game_id))
                was_typed = self.interaction.type is discord.InteractionType.modal_submit
                if self.reply.source == "prompt" or was_typed:
                    await self.reply.say(Notice.MOVED_ON.text())
            except RefusedError as refusal:
                if refusal.reason.code != Refusal.BEATEN:
                    raise
                await self.show(await self.view(game_id), Options(beaten=refusal.reason))

    async def execute(self, game_id: int, command: Command) -> GameView:
        command_id = str(self.interaction.id)
        return await execute(
            self.service, self.player, game_id, command, command_id, self.seen_version
        )

    async def view(self, game_id: int) -> GameView:
        return await views.view(self.service, self.player.id, game_id)

    async def view_to_act(self, game_id: int, *, on_turn: bool = True) -> GameView:
        return await view_to_act(
            self.service, self.player, game_id, self.seen_version, on_turn=on_turn
        )

    async def show(
        self, view: GameView, options: Options | None = None, *, anew: bool = False
    ) -> None:
        """Answer with the game: in place if its message was clicked, and else at the bottom."""
        moved = view.version != self.seen_version
        await self.boards.show(self.reply, view, options or Options(), anew=anew, moved=moved)

    async def show_new(self, starting: Awaitable[GameView]) -> GameView:
        """Under the board's lock throughout, or delivery would post it too."""
        async with self.boards.lock(self.request.id):
            view = await starting
        async with self.boards.lock(view.id):  # another, if the game had been started already
            await self.show(view, anew=True)
        return view

    async def paint(self, make: Callable[P, Page], *args: P.args, **options: P.kwargs) -> Page:
        return await self.service.workers.posters.run(partial(make, *args, **options))

    async def theme(self) -> Theme | None:
        """The player's own, or None where there is to be no picture."""
        wishes = await preferences_of(self.service, self.player.id)
        return theme_of(wishes) if self.reply.may_attach and not wishes.text_only else None
