"""The real bot and a real database under simcord, with a clock that tests move."""

import logging
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.install import PERMISSIONS
from bot.host.bot import Bot
from data.store import open_store
from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import MATCH
from solitaire.service.addresses import NO_SHARD
from solitaire.service.context import Service
from tests.support import arranging
from tests.support.dailies import MONDAY_NOON
from tests.support.limits import check_payload, check_schema
from tests.support.person import Person
from tests.support.seen import Seen


class Club:
    def __init__(self, store, workers):
        self.store, self.workers, self.now = store, workers, MONDAY_NOON
        self.errors, self.set_back = [], 0

    def new_bot(self):
        self.service = Service(
            self.store, self.workers, lambda: self.now, lambda: self.now + self.set_back
        )
        self.bot = Bot(self.service, shard_count=1)
        return self.bot.client

    async def open(self, env):
        self.env = env
        self.guild = self.new_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.alice, self.bob, self.carol = map(self.join, ("Alice", "Bob", "Carol"))
        await env.settle()
        await self.run_jobs()

    def new_guild(self):
        """One in which the bot has the invite link's permissions and no others."""
        guild, backend = self.env.create_guild(), self.env.backend
        stored = backend.get_guild(guild.id)
        for role_id in stored.members[backend.bot_user.id].role_ids:
            backend.edit_role(guild.id, role_id, {"permissions": PERMISSIONS.value})
        everyone = discord.Permissions(view_channel=True, send_messages=True)
        everyone.update(use_application_commands=True, send_messages_in_threads=True)
        backend.edit_role(guild.id, guild.id, {"permissions": everyone.value})
        return guild

    def join(self, name, guild=None, *, admin=False, user=None):
        guild = guild or self.guild
        rights = discord.Permissions(manage_guild=True)
        roles = [guild.create_role("Admins", permissions=rights)] if admin else []
        user = user or self.env.create_user(f"user{len(self.env.backend.users)}", global_name=name)
        return Person(self, guild.add_member(user, roles=roles))

    async def channel_without(self, *permissions):
        """A channel in which the bot lacks these."""
        channel = self.guild.create_text_channel("restricted")
        await self.env.settle()
        await self.deny(channel, *permissions)
        return channel

    async def deny(self, channel, *permissions):
        """Take these from the bot in a channel, and give back all others."""
        backend, denied = self.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
        overwrite = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied.value)
        backend.set_overwrite(channel.id, overwrite)
        await self.env.settle()

    @property
    def me(self):
        """The bot, as an opponent to pick."""
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    def messages(self, channel=None, *, private=False):
        channel_id = (channel or self.channel).id
        seen = [
            Seen(self, channel_id, one) for one in sorted(self.env.backend.messages[channel_id])
        ]
        return [one for one in seen if one.private == private]

    async def run_jobs(self):
        for _ in range(20):
            busy = await self.bot.scheduler.run_frequent()
            await self.env.settle()
            if not busy:
                return
        raise AssertionError("the jobs never come to rest")

    async def wait(self, seconds):
        """Time passes with the bot up."""
        self.now += seconds
        await self.bot.uptime.beat({NO_SHARD, 0})
        await self.run_jobs()

    async def set_clock_back(self, seconds):
        """No time passes."""
        self.now -= seconds
        self.set_back += seconds
        await self.run_jobs()

    async def restart(self, down=0):
        self.now += down
        await self.env.restart_bot(self.new_bot())
        await self.run_jobs()

    async def game(self, board):
        return await self.service.game(board if isinstance(board, int) else board.game_id)

    async def on_turn(self, board):
        seat = (await self.game(board)).on_turn.id
        return (self.alice, self.bob) if seat == self.alice.id else (self.bob, self.alice)

    async def match(self, number=1, **options):
        """Alice against Bob. The bot's own shuffle is secret, so the cards are then exchanged."""
        board = await self.alice.slash("challenge", opponent=self.bob, **options)
        if number is not None:
            await arranging.stack_deck(self.store, board.game_id, numbered_deal(MATCH, number))
        return await self.bob.tap(board, "Accept")

    async def both_move(self, board):
        """So that the match is rated."""
        for _ in range(20):
            if all(seat.acted for seat in (await self.game(board)).seats):
                return board
            await (await self.on_turn(board))[0].tap(board, "Draw")
        raise AssertionError("one of them never gets a turn")

    async def arrange(self, board, position):
        await arranging.arrange(self.service, board.game_id, position)
        await self.run_jobs()
        return board

    async def solo(self, position, who=None, **options):
        board = await (who or self.alice).slash(
            "play", game=position.variant.key, deal="1", **options
        )
        return await self.arrange(board, position)

    def pinged(self):
        """The id of everyone whom a new message has notified, in order."""
        ids = []
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            if request.method == "POST" and body.get("type", 4) == 4:
                mentions = (body.get("data") or body).get("allowed_mentions") or {}
                ids += map(int, mentions.get("users", ()))
        return ids


class _Errors(logging.Handler):
    def __init__(self, into):
        super().__init__(logging.ERROR)
        self.emit = lambda record: into.append(self.format(record))


@asynccontextmanager
async def open_club(database_url, workers):
    """Fails on the way out if the bot logged an error or broke one of Discord's limits."""
    async with open_store(database_url, exclusive=True) as store:
        club = Club(store, workers)
        errors = _Errors(club.errors)
        logging.getLogger().addHandler(errors)
        # Not `simcord.run`, which has to end in the context in which it began: a fixture doesn't.
        env = simcord.Env(club.new_bot(), settle_timeout=120)
        await env.start()
        try:
            await club.open(env)
            yield club
        finally:
            await env.shutdown()
            logging.getLogger().removeHandler(errors)
        assert not club.errors, "\n".join(club.errors)
        assert not env.errors
        for request in env.http_requests:
            check_payload(request.method, request.path, request.json)
            check_schema(request.method, request.path, request.json)
