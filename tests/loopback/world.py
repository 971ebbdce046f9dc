"""Users, guilds, channels and messages, and how Discord writes them in JSON."""

import copy
import itertools
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import Permissions

from tests.support.limits import BUTTON, TEXT, walk

EPHEMERAL, LOADING = 1 << 6, 1 << 7
EVERYTHING = Permissions.all().value & ~Permissions(administrator=True).value
MEMBER = Permissions(
    view_channel=True, send_messages=True, use_application_commands=True, use_external_apps=True
).value
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake():
    """Holds the true time, from which discord.py tells how old an interaction is."""
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22)


@dataclass(eq=False)
class User:
    name: str
    permissions: int = MEMBER
    bot: bool = False
    takes_dms: bool = True
    knows_bot: bool = False  # shares a server with it, or has added the app
    id: int = field(default_factory=snowflake)
    locale: str = "en-US"  # as their profile has it

    def json(self):
        names = {"username": self.name, "global_name": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.bot, **names}

    def member_json(self):
        return {
            "user": self.json(),
            "roles": [],
            "joined_at": _LONG_AGO,
            "flags": 0,
            "permissions": str(self.permissions),
        }


BOT = User("Solitaire", EVERYTHING, bot=True, id=1_200_000_000_000_000_000)


@dataclass(eq=False)
class Guild:
    id: int
    has_bot: bool = True
    is_out: bool = False
    joined_at: str = _LONG_AGO
    system_channel: "Channel | None" = None
    channels: list = field(default_factory=list, repr=False)

    def json(self):
        channels = [channel for channel in self.channels if not channel.deleted]
        return {
            "id": str(self.id),
            "name": "Card room",
            "unavailable": False,
            "owner_id": "1",
            "member_count": 1,
            "members": [BOT.member_json() | {"joined_at": self.joined_at}],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(EVERYTHING)}],
            "channels": [channel.json() for channel in channels if not channel.parent],
            "threads": [one.json() for one in channels if one.parent and not one.archived],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread (it has a parent), the bot's direct message (it has a recipient)
    or a group chat (it has no guild and no recipient).
    """

    guild: Guild | None
    name: str = "cards"
    parent: "Channel | None" = None
    recipient: User | None = None
    app_permissions: int = EVERYTHING
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    id: int = field(default_factory=snowflake)
    history: list = field(default_factory=list, repr=False)  # deleted messages too

    @property
    def messages(self):
        return [message for message in self.history if not message.deleted]

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else self.recipient is not None

    def json(self):
        if not (self.guild or self.recipient):
            return {"id": str(self.id), "type": 3, "name": self.name, "icon": None, "owner_id": "1"}
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            denied = str(EVERYTHING & ~self.app_permissions)
            overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": denied}
            return common | {"type": 0, "position": 0, "permission_overwrites": [overwrite]}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": _LONG_AGO,
            },
        }


class Attachment(NamedTuple):
    id: int
    filename: str
    data: bytes

    @property
    def url(self):
        return f"http://127.0.0.1/attachments/{self.id}/{self.filename}"

    def json(self):
        urls = {"url": self.url, "proxy_url": self.url}
        return {"id": str(self.id), "filename": self.filename, "size": len(self.data), **urls}


@dataclass(eq=False)
class Message:
    """One of the bot's messages as it stands now. An edit changes this object."""

    channel: Channel
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list, repr=False)
    embeds: list = field(default_factory=list, repr=False)
    attachments: list = field(default_factory=list, repr=False)
    edits: int = 0
    deleted: bool = False
    installer: User | None = None  # whose app it came from, where the bot is no member
    id: int = field(default_factory=snowflake)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        texts = [part["content"] for part in walk(self.components) if part["type"] == TEXT]
        return "\n".join(filter(None, (self.content, *texts)))

    @property
    def buttons(self):
        return [part for part in walk(self.components) if part["type"] == BUTTON]

    @property
    def selects(self):
        return [part for part in walk(self.components) if "options" in part]

    def button(self, start):
        """The `custom_id` of the first button whose label starts like this."""
        for button in self.buttons:
            if button.get("label", "").startswith(start):
                return button["custom_id"]
        raise LookupError(f"no {start!r} among {[one.get('label') for one in self.buttons]}")

    def snapshot(self):
        """The message as a client that misses later edits shows it. It can still be clicked."""
        return copy.copy(self)

    def write(self, body, files):
        """Replaces each field that the body has, and mutates none, as snapshots share them."""
        listed = body.get("attachments")
        if listed is not None:
            ids = {str(entry["id"]) for entry in listed}
            self.attachments = [file for file in self.attachments if str(file.id) in ids]
        self.attachments = self.attachments + [Attachment(snowflake(), *file) for file in files]
        if "content" in body:
            self.content = body["content"] or ""
        if "embeds" in body:
            self.embeds = body["embeds"] or []
        if "components" in body:
            self.components = body["components"] or []
        self.flags = self.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.json(),
            "flags": self.flags,
            "content": self.content,
            "components": self.components,
            "embeds": self.embeds,
            "attachments": [file.json() for file in self.attachments],
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
