"""The Discord client: its commands, and what it makes of the gateway's events."""

import logging
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import discord
from discord import app_commands

from bot.chat import features
from bot.chat.answering.boundary import Boundary
from bot.chat.answering.context import Context
from bot.chat.answering.router import Router
from bot.chat.api.errors import NoticeError
from bot.chat.api.patience import refuse_spent_edits
from bot.chat.install import own_link
from bot.chat.pages.table import Entrance
from bot.chat.posting.boards import Boards
from bot.chat.posting.daily_cards import DailyCards
from bot.chat.posting.greeting import Greeting
from bot.chat.posting.posts import Kind, Posts
from bot.chat.posting.race_cards import race_kinds
from bot.chat.posting.role_pings import ping_kinds
from bot.chat.posting.sender import Sender
from bot.chat.posting.tournament_posts import tournament_kinds
from bot.chat.registration import register_commands
from bot.chat.roster import Roster
from render.text.notices import Notice
from solitaire.service.context import Service
from solitaire.service.dailies.posts import DAILY_CARD
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.servers.settings import forget
from solitaire.service.tournaments.keeping import cards_in

log = logging.getLogger(__name__)

# Each notes its handlers in `routes` as it is imported.
for feature in iter_modules(features.__path__, "bot.chat.features."):
    import_module(feature.name)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        service: Service,
        answered: Callable[[str, str, float], None],
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        entrance: Entrance | None = None,
    ) -> None:
        super().__init__(
            # Neither is privileged. Messages come without text, and tell when a board is buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=refuse_spent_edits(),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self._service, self._entrance = service, entrance
        self.connected: set[int] = set()  # shards
        # Servers that Discord has lost, and since when. `Uptime` takes them out again.
        self.outages: dict[int, int] = {}
        self._is_registered = False
        self.policy_links: dict[str, str] = {}  # addresses by document, which the host fills in
        self.boundary = Boundary(answered)
        self.sender, self.roster = Sender(self, service), Roster(self, service)
        self.boards = Boards(service, self.sender, has_table=entrance is not None)
        self.posts = Posts(service, self.sender, has_table=entrance is not None)
        cards = DailyCards(service, self.sender, self.roster)
        self.posts.kinds[DAILY_CARD] = Kind(cards.draw, cards.tell)
        self.posts.kinds |= race_kinds(service, self.sender.languages)
        self.posts.kinds |= tournament_kinds(service, self.sender)
        self.posts.kinds |= ping_kinds(service, self.sender)
        self.greeting = Greeting(self, service, self.boards.languages)
        self._router = Router(self.context, self.boundary)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._on_command_error)
        self._router.add_commands(self.tree)
        if entrance is None:
            self.tree.remove_command("table")

    def context(self, interaction: discord.Interaction[Any]) -> Context:
        if interaction.guild_id:
            self.roster.heard_from(interaction.guild_id, interaction.user.id)
        return Context(
            interaction, self._service, self.boards, self.posts, self.roster, self._entrance
        )

    async def setup_hook(self) -> None:
        # Discord refuses the whole list if it names a way to install that the portal has off.
        if link := own_link(self):
            self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = True
            log.info("Add it to an account: %s", link)
        await self.register_commands()

    async def register_commands(self) -> None:
        """Once after each start, and from one process only."""
        if not self._is_registered and (not self.shard_ids or 0 in self.shard_ids):
            self._is_registered = await register_commands(self.tree)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in _CLICKS:
            await self._router.dispatch(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """What goes wrong before a handler is reached."""

        async def explain(_ctx: Context) -> None:
            match error:
                case app_commands.TransformerError():
                    raise NoticeError(Notice.UNUSABLE_CHOICE.text())
                case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
                    raise NoticeError(Notice.COMMANDS_CHANGED.text())
            raise error

        await self._router.serve(interaction, "command", explain)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.sender.scroll.posted(message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._on_deleted(event.guild_id, event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._on_deleted(event.guild_id, event.channel_id, event.message_ids)

    async def _on_deleted(self, guild_id: int | None, channel_id: int, deleted: set[int]) -> None:
        for message_id in deleted:
            self.sender.scroll.deleted(channel_id, message_id)
        if guild_id is None:
            return
        # Before its first round, a tournament's card is the only way to it.
        with suppress(StoreUnavailableError):
            for card in await cards_in(self._service, guild_id, channel_id):
                if (post := await self.posts.get(card)) and post.address.message_id in deleted:
                    await self.posts.check_on(card)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.greeting.on_joining(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %s", guild.id)
        await forget(self._service, guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        log.warning("Server %s has an outage, so its clocks stand still", guild.id)
        self.outages.setdefault(guild.id, self._service.now())

    async def on_shard_connect(self, shard_id: int) -> None:
        # No event tells of a server that was down before the login.
        for guild in self.guilds:
            if guild.unavailable:
                self.outages.setdefault(guild.id, self._service.now())
        self.connected.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.connected.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected.discard(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
