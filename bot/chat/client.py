"""The Discord client, put together."""

import asyncio
import hashlib
import json
import logging
from functools import partial

import discord
from discord import app_commands

from bot.chat import errors, router
from bot.chat.boards import Boards
from bot.chat.boundary import Guard
from bot.chat.context import Interaction, Visit
from bot.chat.daily_posts import DailyPosts
from bot.chat.features import (
    challenge,
    daily,
    game_picker,
    help,
    hints,
    moves,
    privacy,
    records,
    resign,
    settings,
    setup,
    solo,
    standings,
    typed,
)
from bot.host.deadlines import Deadlines
from bot.host.metrics import Metrics
from bot.host.scheduler import Job, Scheduler
from bot.host.uptime import Uptime
from solitaire.service.context import Service
from solitaire.service.dailies import schedules
from solitaire.service.dailies.attempts import forget_spent_attempts, make_ahead
from solitaire.service.errors import RefusedError
from solitaire.service.games.dealing import make_spare_deal

log = logging.getLogger(__name__)

_FEATURES = (
    solo,
    daily,
    challenge,
    typed,
    moves,
    hints,
    game_picker,
    resign,
    records,
    standings,
    help,
    settings,
    privacy,
    setup,
)
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree["SolitaireBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """What goes wrong before a handler is reached."""

        async def explain(_visit: Visit) -> None:
            if isinstance(error, app_commands.TransformerError):
                raise RefusedError("I can't use that choice. If it is a channel, let me see it")
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise RefusedError("My commands have changed. Reload Discord and try again")
            raise error

        await self.client.guard.serve(interaction, "command", explain)


class SolitaireBot(discord.AutoShardedClient):
    """Whoever runs it starts `scheduler`, or drives its jobs."""

    def __init__(
        self, service: Service, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        super().__init__(
            # Neither is privileged. Messages come without text, and tell when a board is buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.service, self.metrics = service, Metrics()
        self.guard, self.boards = Guard(self.metrics), Boards(self, service)
        self.uptime = Uptime(service)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for feature in _FEATURES:
            for command in feature.COMMANDS:
                self.tree.add_command(command)
        posts = DailyPosts(self, service, self.uptime)
        self._deadlines = Deadlines(service, self.boards, self.uptime)
        jobs = [
            Job("heartbeat", 3, self.uptime.pulse),
            Job("deadlines", 1, self._deadlines.run),
            Job("daily posts", 5, posts.post_due),
            Job("daily standings", 5, posts.refresh),
            Job("daily deals", 600, partial(make_ahead, service), is_chore=True),
            Job("spare deals", 1, partial(make_spare_deal, service), is_chore=True),
            Job("spent attempts", 600, partial(forget_spent_attempts, service), is_chore=True),
            Job("commands", 600, self._sync_commands, is_chore=True),
        ]
        self.scheduler = Scheduler(jobs, self.metrics)

    async def setup_hook(self) -> None:
        await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Only when they changed, and from one process: Discord allows 200 creations a day."""
        if self.application_id is None or (self.shard_ids and 0 not in self.shard_ids):
            return
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        key = f"commands of {self.application_id}"
        async with self.service.store.read() as tables:
            if await tables.installation.get(key) == digest:
                return
        try:
            await self.tree.sync()
        except errors.DISCORD_ERRORS as error:
            log.warning("Could not register the slash commands, and will try again: %s", error)
            return
        async with self.service.store.write() as tables:
            await tables.installation.put(key, digest)
        log.info("Registered %d slash commands", len(payload))

    async def finish(self) -> None:
        """Take nothing new, and complete what is under way."""
        await asyncio.gather(self.guard.drain(), self.scheduler.stop())
        await self._deadlines.finish()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await router.dispatch(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.boards.traffic.posted(message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.boards.traffic.deleted(event.channel_id, event.message_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %s", guild.id)
        await schedules.stop(self.service, guild.id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.uptime.total = self.shard_count or 1
        self.uptime.connected.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.uptime.connected.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.connected.discard(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
