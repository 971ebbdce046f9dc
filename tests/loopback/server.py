"""The loopback Discord as a test sees it: set the scene, act as a player, break things."""

import asyncio
import base64
from collections import Counter, OrderedDict, deque
from datetime import UTC, datetime
from functools import partial

from aiohttp import web
from discord import Permissions

from tests.loopback import transport
from tests.loopback.faults import Fault
from tests.loopback.gateway import UNKNOWN_ERROR, Gateway
from tests.loopback.interactions import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    MODAL_SUBMIT,
    Interaction,
    command_data,
    modal_data,
    resolved_user,
)
from tests.loopback.rest import ENTRY_POINT, ROUTES
from tests.loopback.world import BOT, Channel, Guild, User, snowflake
from tests.support.limits import BUTTON, STRING_SELECT, walk

# Older tokens count as unknown, so that a long benchmark needs no more memory than a short one.
_LIVE_INTERACTIONS = 5000


class LoopbackDiscord:
    token = base64.b64encode(str(BOT.id).encode()).decode().rstrip("=") + ".loopback.not-a-token"
    client_secret = "loopback_not-a-client-secret"
    bot = BOT

    def __init__(self, *, shards=1, check_limits=True, log_size=10_000, answer_window=3.0):
        self.shards = shards  # the number that it recommends
        self.logins_left = 1000
        self.user_installs = False  # the switch in the Developer Portal
        self.check_limits = check_limits
        self.answer_window = answer_window
        self.requests = deque(maxlen=log_size)
        self.counts = Counter()  # of requests by (route, status), even with no log
        self.violations = []
        self.commands, self.guilds, self.faults = [], [], []
        self.users, self.channels, self.messages = {}, {}, {}
        self.nonces = {}
        self.codes, self.access_tokens = {}, {}  # each stands for a user
        self.activities = {}  # the channel and the users of each instance
        self.interactions = OrderedDict()
        self.gateway = Gateway(self)
        self._rejects_at = ()

    async def __aenter__(self):
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_route("*", "/api/v10/{path:.*}", partial(transport.serve, self))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self.gateway.close()
        await self._runner.cleanup()

    async def until(self, condition, within=30):
        """Waits until `condition()` is true, and returns its value."""
        async with asyncio.timeout(within):
            while True:
                if value := condition():
                    return value
                await asyncio.sleep(0.01)

    # The scene

    def user(self, name="Player", *, bot=False, **permissions):
        user = User(name, bot=bot)
        user.permissions |= Permissions(**permissions).value
        self.users[user.id] = user
        return user

    def guild(self, *, shard=0, has_bot=True):
        """Its id puts it on this shard of `self.shards`."""
        guild = Guild(((10**11 + len(self.guilds)) * self.shards + shard) << 22, has_bot)
        self.guilds.append(guild)
        if has_bot:
            self.gateway.dispatch(guild, "GUILD_CREATE", guild.json())
        return guild

    def add_bot(self, guild):
        """Only an event with no `unavailable` tells of a new server."""
        guild.has_bot, guild.joined_at = True, datetime.now(UTC).isoformat()
        event = {key: value for key, value in guild.json().items() if key != "unavailable"}
        self.gateway.dispatch(guild, "GUILD_CREATE", event)

    def group_chat(self):
        channel = Channel(None, "friends")
        return self.channels.setdefault(channel.id, channel)

    def channel(self, guild=None, name="cards"):
        """A text channel, by default in a new guild."""
        return self._add(Channel(guild or self.guild(), name), "CHANNEL_CREATE")

    def thread(self, parent, name="thread", **fields):
        thread = Channel(parent.guild, name, parent, None, parent.app_permissions, **fields)
        return self._add(thread, "THREAD_CREATE")

    def dm(self, user):
        channel = next((one for one in self.channels.values() if one.recipient is user), None)
        channel = channel or Channel(None, recipient=user)
        return self.channels.setdefault(channel.id, channel)

    def enable_activities(self):
        """As in the Developer Portal, which adds a command."""
        fields = {"name": "launch", "description": "Launch an activity", "handler": 2}
        self.commands.append({"id": str(snowflake()), "type": ENTRY_POINT, **fields})

    @property
    def entry_point(self):
        return next((one for one in self.commands if one.get("type") == ENTRY_POINT), None)

    def join_activity(self, user, channel):
        """The code and the instance that Discord's client would hand to this user's frame."""
        self.codes[code := f"code{snowflake()}"] = user
        self.activities.setdefault(instance := f"i-{channel.id}", (channel, []))[1].append(user)
        return {"code": code, "instance": instance}

    def _add(self, channel, event):
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        self._announce(event, channel)
        return channel

    def _announce(self, event, channel):
        if channel.guild and channel.guild.has_bot:
            self.gateway.dispatch(channel.guild, event, channel.json())

    # Players. Each of these sends at once and returns an `Interaction` that can be awaited.

    def slash(self, user, channel, command, /, **options):
        return self._interact(COMMAND, user, channel, command_data(channel, command, options))

    def user_menu(self, user, channel, command, target):
        data = {"id": "1", "type": 2, "name": command, "target_id": str(target.id)}
        data["resolved"] = resolved_user(channel, target)
        return self._interact(COMMAND, user, channel, data)

    def pick(self, user, message, custom_id, person):
        data = {"component_type": 5, "custom_id": custom_id, "values": [str(person.id)]}
        data["resolved"] = resolved_user(message.channel, person)
        return self._interact(COMPONENT, user, message.channel, data, message)

    def autocomplete(self, user, channel, command, /, **options):
        """The last option is the one being typed. The result is in `.answer["choices"]`."""
        data = command_data(channel, command, options, focused=list(options)[-1])
        return self._interact(AUTOCOMPLETE, user, channel, data)

    def click(self, user, message, custom_id):
        """The id need not be on the message any more."""
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._interact(COMPONENT, user, message.channel, data, message)

    def select(self, user, message, custom_id, *values):
        kinds = {part.get("custom_id"): part["type"] for part in walk(message.components)}
        kind = kinds.get(custom_id, STRING_SELECT)
        data = {"component_type": kind, "custom_id": custom_id, "values": list(values)}
        return self._interact(COMPONENT, user, message.channel, data, message)

    def submit_modal(self, opener, *values):
        """`opener` is the interaction that was answered with the modal."""
        data = modal_data(opener.answer, values)
        return self._interact(MODAL_SUBMIT, opener.user, opener.channel, data, opener.source)

    def _interact(self, *details):
        interaction = Interaction(self, *details)
        # Where the bot is no member, only those who have added the app see its commands.
        interaction.user.knows_bot |= interaction.channel.has_bot or interaction.kind == COMMAND
        self.interactions[interaction.token] = interaction
        if len(self.interactions) > _LIVE_INTERACTIONS:
            self.interactions.popitem(last=False)
        return interaction.deliver()

    # Faults

    def fail(self, route, error, *, times=1, **how):
        """Answers a route of `rest`, or "*", with an HTTP status or one of Discord's codes.

        `times=None` lasts until cleared. With `applied`, the request takes effect all the same.
        A 429 has `retry_after` and `is_global`. With `files_only`, requests without a file pass.
        """
        return self._plan(Fault(route, times, error, **how))

    def delay(self, route, seconds, *, times=1):
        """Holds a request up before it takes effect, so that later ones overtake it."""
        return self._plan(Fault(route, times, delay=seconds))

    def _plan(self, fault):
        assert fault.route in (*ROUTES, "*"), f"the routes are {', '.join(ROUTES)}"
        self.faults.append(fault)
        return fault

    def clear_faults(self):
        self.faults.clear()
        self._rejects_at = ()

    def reject_token(self, *, gateway_only=False):
        """401 from REST, and close code 4004 at the next login to the gateway."""
        self._rejects_at = ("gateway",) if gateway_only else ("gateway", "rest")

    def accepts(self, token, where):
        return token == self.token and where not in self._rejects_at

    async def drop_gateway(self, shard=None, *, resumable=True, code=UNKNOWN_ERROR):
        """Events sent meanwhile are replayed if the session is resumable, and otherwise lost."""
        await self.gateway.drop(shard, resumable=resumable, code=code)

    def delete_message(self, message):
        """The bot is not told: that would take the intent for messages."""
        message = self.messages[message.id]
        message.deleted, message.attachments = True, []

    def delete_channel(self, channel):
        for thread in [one for one in self.channels.values() if one.parent is channel]:
            self.delete_channel(thread)
        channel.deleted = True
        for message in channel.messages:
            self.delete_message(message)
        self._announce("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)

    def archive(self, thread, *, archived=True, locked=False):
        thread.archived, thread.locked = archived, locked
        self._announce("THREAD_UPDATE", thread)

    def set_permissions(self, channel, **changes):
        """The bot's, in a channel and its threads: `attach_files=False`."""
        for one in self.channels.values():
            if channel in (one, one.parent):
                permissions = Permissions(one.app_permissions)
                permissions.update(**changes)
                one.app_permissions = permissions.value
        self._announce("THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE", channel)

    def remove_bot(self, guild):
        """Later interactions from there arrive as from an app that the user installed."""
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def set_outage(self, guild, is_out=True):
        guild.is_out = is_out
        if is_out:
            self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        else:
            self.gateway.dispatch(guild, "GUILD_CREATE", guild.json())
