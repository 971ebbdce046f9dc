"""The real bot and a real database under simcord, with a clock that tests move."""

import json
import logging
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import discord
import simcord

from bot.client import SolitaireBot
from data.store import open_store
from solitaire.rules.deals import numbered_deal
from solitaire.service import steps
from solitaire.service.change import change_game
from solitaire.service.context import Service
from tests.limits import BUTTON, GALLERY, STRING_SELECT, TEXT, check_payload, check_schema, walk

MONDAY_NOON = int(datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp())


class Seen:
    """A message as it is now. It follows later edits."""

    def __init__(self, club, channel_id, message_id):
        self._club, self.channel_id, self.id = club, channel_id, message_id

    @property
    def _stored(self):
        return self._club.env.backend.messages[self.channel_id].get(self.id)

    @property
    def handle(self):
        return simcord.ResponseMessage(self._club.env, self._stored)

    @property
    def exists(self):
        return self._stored is not None

    @property
    def private(self):
        return self.handle.ephemeral

    def parts(self, kind):
        return [part for part in walk(self._stored.components) if part["type"] == kind]

    @property
    def text(self):
        return self._stored.content or "\n".join(part["content"] for part in self.parts(TEXT))

    @property
    def labels(self):
        """Of the buttons that can be pressed."""
        return [part["label"] for part in self.parts(BUTTON) if not part.get("disabled")]

    @property
    def options(self):
        return [option for menu in self.parts(STRING_SELECT) for option in menu["options"]]

    @property
    def alt(self):
        return self.parts(GALLERY)[0]["items"][0]["description"]

    @property
    def files(self):
        cdn = self._club.env.backend.cdn
        return {one["filename"]: cdn.get(one["url"]) for one in self._stored.attachments}

    @property
    def game_id(self):
        ids = (part.get("custom_id", "") for part in self.parts(BUTTON))
        return next((int(one.split(":")[1]) for one in ids if one.startswith("g:")), None)

    def button(self, label):
        """The button with this label, or else the first that starts with it."""
        buttons = self.parts(BUTTON)
        found = [one for one in buttons if one["label"] == label]
        found += [one for one in buttons if one["label"].startswith(label)]
        assert found, f"no {label!r} among {[one['label'] for one in buttons]}"
        return found[0]

    def control_for(self, move):
        """The custom id and the menu value, if any, that play a move. None if it is not offered."""
        for part in self.parts(BUTTON):
            if part.get("custom_id", "").endswith(":draw" if str(move) == "d" else f":move:{move}"):
                return part["custom_id"], None
        return self.menu_with(lambda option: option["value"] == str(move))

    def menu_with(self, wanted):
        for menu in self.parts(STRING_SELECT):
            for option in filter(wanted, menu["options"]):
                return menu["custom_id"], option["value"]
        return None


class Person:
    """Each action returns the last message that answered it."""

    def __init__(self, club, actor):
        self.club, self.actor, self.id, self.taps = club, actor, actor.id, 0

    def _answer(self, result, clicked=None):
        assert result.acknowledged
        self.taps += 1
        sent = [one for one in (result.response, *result.followups) if one]
        self.answers = [Seen(self.club, one.channel_id, one.id) for one in sent]
        return self.answers[-1] if self.answers else clicked

    async def slash(self, name, where=None, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        return self._answer(await self.actor.slash(where or self.club.channel, name, **options))

    async def tap(self, message, label):
        return await self.use(message, message.button(label)["custom_id"])

    async def choose(self, message, label):
        return await self.use(message, *message.menu_with(lambda one: label in one["label"]))

    async def use(self, message, custom_id, *values):
        if values and values != (None,):
            result = await self.actor.select(message.handle, list(values), custom_id=custom_id)
        else:
            result = await self.actor.click(message.handle, custom_id=custom_id)
        return self._answer(result, message)

    async def make(self, board, move):
        """Play a move by what is on the board, turning the menu's pages if need be."""
        for _ in range(30):
            if control := board.control_for(move):
                return await self.use(board, *control)
            await self.choose(board, "Next page")
        raise AssertionError(f"{move} can't be reached")

    async def type_in(self, board, text):
        box = await self.actor.click(board.handle, label="Type")
        return self._answer(await self.actor.submit_modal(box, {"moves": text}), board)

    async def suggestions(self, text=""):
        return await self.actor.autocomplete(self.club.channel, "move", "moves", text)

    async def prefer(self, *labels):
        page = await self.slash("settings")
        for label in labels:
            await self.choose(page, label)

    async def export(self):
        (data,) = (await self.slash("export")).files.values()
        return json.loads(data)


class Club:
    def __init__(self, store, workers):
        self.store, self.workers, self.now = store, workers, MONDAY_NOON
        self.errors = []

    def new_bot(self):
        self.service = Service(self.store, self.workers, lambda: self.now)
        self.bot = SolitaireBot(self.service, shard_count=1)
        return self.bot

    async def open(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.alice, self.bob, self.carol = map(self.join, ("Alice", "Bob", "Carol"))
        await env.settle()
        await self.run_jobs()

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
        for role_id in backend.get_guild(self.guild.id).members[backend.bot_user.id].role_ids:
            role = backend.get_guild(self.guild.id).roles[role_id]
            await self.bot.get_guild(self.guild.id).get_role(role_id).edit(
                permissions=discord.Permissions(role.permissions & ~8)
            ) if role.permissions & 8 else None
        raise NotImplementedError(denied)

    @property
    def me(self):
        """The bot, as an opponent to pick."""
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    def messages(self, channel=None, *, private=False):
        channel_id = (channel or self.channel).id
        seen = [Seen(self, channel_id, one) for one in sorted(self.env.backend.messages[channel_id])]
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
        await self.bot.uptime.beat({0})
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
            await self.stack_deck(board, numbered_deal((await self.game(board)).deal.variant, number))
        return await self.bob.tap(board, "Accept")

    async def stack_deck(self, board, deal):
        from data import codec
        from data.tables import games

        async with self.store._writer.begin() as connection:
            change = games.update().where(games.c.id == board.game_id)
            await connection.execute(change.values(deal=codec.pack_deal(deal)))

    async def arrange(self, board, position):
        """Put a game into a position, as if it had been dealt so, and redraw its board."""

        async def decide(change):
            event = change.log("deal", None, position=position)
            change.game.recent, change.game.details.line.root = (), event.version
            change.game.details.newcomer = False
            steps.stand_on(change.game, event, "deal")

        game = await change_game(self.service, board.game_id, decide)
        await self.bot.boards.redraw(game)
        return board

    async def solo(self, position, who=None, **options):
        board = await (who or self.alice).slash("play", game=position.variant.key, deal="1", **options)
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
    async with open_store(database_url) as store:
        club = Club(store, workers)
        errors = _Errors(club.errors)
        logging.getLogger().addHandler(errors)
        try:
            async with simcord.run(club.new_bot(), settle_timeout=120) as env:
                await club.open(env)
                yield club
        finally:
            logging.getLogger().removeHandler(errors)
        assert not club.errors, "\n".join(club.errors)
        for request in env.http_requests:
            check_payload(request.method, request.path, request.json)
            check_schema(request.method, request.path, request.json)
