"""What each REST route does. A handler returns JSON or None, or raises `ApiError`."""

import re
import time
from dataclasses import dataclass

from discord import Permissions

from tests.loopback.faults import ApiError
from tests.loopback.interactions import AUTOCOMPLETE, MODAL_SUBMIT
from tests.loopback.world import BOT, EPHEMERAL, LOADING, Message, snowflake

TOKEN_SECONDS = 15 * 60
FOLLOW_UPS_OF_A_USER_APP = 5
ENTRY_POINT = 4
USER_INSTALL = 1
ROUTES = {}


@dataclass
class Request:
    route: str  # a name in ROUTES
    method: str
    path: str
    body: object
    received_at: float
    files: list  # of (filename, bytes); emptied before the request is logged
    query: dict
    status: int | None = None
    code: int | None = None
    bearer: str | None = None  # a user's access token, in place of the bot's


def route(method, template):
    """A route's name, by which faults are set, is its handler's."""

    def register(handler):
        ROUTES[handler.__name__] = (method, re.compile(template.replace("*", "([^/]+)")), handler)
        return handler

    return register


def find_route(method, path):
    for name, (its_method, pattern, handler) in ROUTES.items():
        if its_method == method and (found := pattern.fullmatch(path)):
            return name, handler, found.groups()
    return None


@route("POST", "/interactions/*/*/callback")
def callback(discord, request, _, token):
    interaction = discord.interactions.get(token)
    if interaction and interaction.answer_type:
        raise ApiError(40060)
    if not interaction or time.monotonic() > interaction.deadline:
        raise ApiError(10062)
    kind, data = request.body["type"], request.body.get("data") or {}
    if (
        (kind == 8) != (interaction.kind == AUTOCOMPLETE)
        or (kind in (6, 7) and not interaction.source)
        or (kind == 9 and interaction.kind == MODAL_SUBMIT)
    ):
        discord.violations.append(f"answer type {kind} to interaction type {interaction.kind}")
        raise ApiError(50035)
    if kind == 12 and not discord.entry_point:
        raise ApiError(400)
    message = None
    if kind in (4, 5):
        message = _answer(discord, interaction, data, request.files)
        message.flags |= LOADING if kind == 5 else 0
    elif kind in (6, 7):
        message = discord.messages[interaction.source.id]
        if kind == 7:
            _edit(message, data, request.files)
    interaction.answer_type, interaction.answer, interaction.message = kind, data, message
    interaction.latency = request.received_at - interaction.sent_at
    interaction.answered.set()
    if kind not in (5, 6):
        interaction.completed.set()
    result = {"interaction": {"id": str(interaction.id), "type": interaction.kind}}
    if message:
        result["interaction"] |= {
            "response_message_id": str(message.id),
            "response_message_loading": message.loading,
            "response_message_ephemeral": message.ephemeral,
        }
    if kind in (4, 7):
        result["resource"] = {"type": kind, "message": message.json()}
    return result


@route("POST", "/webhooks/*/*")
def followup(discord, request, _, token):
    interaction = _answered(discord, token)
    message = interaction.message
    # The first follow-up takes the place of "thinking…", and is as private as that was.
    if message and message.loading and not message.deleted:
        _edit(message, request.body, request.files)
    else:
        is_spent = len(interaction.followups) >= FOLLOW_UPS_OF_A_USER_APP
        if is_spent and not interaction.channel.has_bot:
            raise ApiError(40094)
        message = _answer(discord, interaction, request.body, request.files)
        interaction.followups.append(message)
    interaction.completed.set()
    return message.json()


@route("GET", "/webhooks/*/*/messages/*")
def webhook_get(discord, request, _, token, which):
    return _webhook_message(discord, token, which).json()


@route("PATCH", "/webhooks/*/*/messages/*")
def webhook_edit(discord, request, _, token, which):
    message = _edit(_webhook_message(discord, token, which), request.body, request.files)
    discord.interactions[token].completed.set()
    return message.json()


@route("DELETE", "/webhooks/*/*/messages/*")
def webhook_delete(discord, request, _, token, which):
    discord.delete_message(_webhook_message(discord, token, which))


@route("POST", "/channels/*/messages")
def send(discord, request, channel_id):
    channel = _channel(discord, channel_id)
    if channel.recipient and not channel.recipient.takes_dms:
        raise ApiError(50007)
    if channel.recipient and not channel.recipient.knows_bot:
        raise ApiError(50278)
    _require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    if request.files:
        _require(channel, "attach_files")
    nonce = request.body.get("enforce_nonce") and request.body["nonce"]
    message = discord.nonces.get(nonce) or _post(discord, channel, request.body, request.files)
    if nonce:
        discord.nonces[nonce] = message
    return message.json()


@route("GET", "/channels/*/messages")
def history(discord, request, channel_id):
    """Without Read Message History it is empty, and no error."""
    channel = _channel(discord, channel_id)
    if not Permissions(channel.app_permissions).read_message_history:
        return []
    return [one.json() for one in reversed(channel.messages) if not one.ephemeral][:50]


@route("GET", "/channels/*/messages/*")
def get_message(discord, request, channel_id, message_id):
    message = _channel_message(discord, channel_id, message_id)
    _require(message.channel, "read_message_history")
    return message.json()


@route("PATCH", "/channels/*/messages/*")
def edit(discord, request, channel_id, message_id):
    message = _channel_message(discord, channel_id, message_id)
    if request.files:
        _require(message.channel, "attach_files")
    return _edit(message, request.body, request.files).json()


@route("DELETE", "/channels/*/messages/*")
def delete(discord, request, channel_id, message_id):
    discord.delete_message(_channel_message(discord, channel_id, message_id))


@route("POST", "/channels/*/messages/*/threads")
def start_thread(discord, request, channel_id, message_id):
    message = _channel_message(discord, channel_id, message_id)
    _require(message.channel, "create_public_threads")
    if message.id in discord.channels:
        raise ApiError(160004)
    if message.channel.parent or not message.channel.guild:
        raise ApiError(400)
    return discord.thread(message.channel, request.body["name"], id=message.id).json()


@route("GET", "/channels/*")
def get_channel(discord, request, channel_id):
    return _channel(discord, channel_id).json()


@route("PATCH", "/channels/*")
def edit_thread(discord, request, channel_id):
    thread = _channel(discord, channel_id)
    if thread.locked or not thread.parent:
        raise ApiError(50013)
    thread.name = request.body.get("name", thread.name)
    discord.archive(thread, archived=request.body.get("archived", thread.archived))
    return thread.json()


@route("DELETE", "/channels/*")
def delete_thread(discord, request, channel_id):
    thread = _channel(discord, channel_id)
    _require(thread, "manage_threads" if thread.parent else "manage_channels")
    discord.delete_channel(thread)
    return thread.json()


@route("GET", "/guilds/*")
def get_guild(discord, request, guild_id):
    (guild,) = (one for one in discord.guilds if one.id == int(guild_id))
    return guild.json() | {"channels": [], "threads": [], "members": []}


@route("GET", "/guilds/*/members/*")
def member(discord, request, _, user_id):
    """Every user of this Discord is in every server."""
    if int(user_id) not in discord.users:
        raise ApiError(10007)
    return discord.users[int(user_id)].member_json()


@route("POST", "/users/@me/channels")
def open_dm(discord, request):
    return discord.dm(discord.users[int(request.body["recipient_id"])]).json()


@route("GET", "/users/@me")
def login(discord, request):
    user = discord.access_tokens[request.bearer] if request.bearer else BOT
    return user.json() | {"locale": user.locale}


@route("POST", "/oauth2/token")
def trade_code(discord, request):
    form = request.body
    if (form["client_id"], form["client_secret"]) != (str(BOT.id), discord.client_secret):
        raise ApiError(401)
    if form["grant_type"] != "authorization_code" or form["code"] not in discord.codes:
        raise ApiError(400)
    token = f"access-token-{snowflake()}"
    discord.access_tokens[token] = discord.codes.pop(form["code"])
    return {"access_token": token, "token_type": "Bearer", "scope": "identify"}


@route("GET", "/applications/*/activity-instances/*")
def activity_instance(discord, request, application_id, instance):
    if request.bearer or application_id != str(BOT.id):
        raise ApiError(403)
    if instance not in discord.activities:
        raise ApiError(404)
    channel, users = discord.activities[instance]
    location = {"kind": "gc" if channel.guild else "pc", "channel_id": str(channel.id)}
    location |= {"guild_id": str(channel.guild.id)} if channel.guild else {}
    return {"instance_id": instance, "location": location, "users": [str(one.id) for one in users]}


@route("GET", "/oauth2/applications/@me")
def application(discord, request):
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": BOT.json(),
        "verify_key": "",
        "integration_types_config": {"0": {}} | ({"1": {}} if discord.user_installs else {}),
    }


@route("GET", "/gateway/bot")
def gateway(discord, request):
    limit = {"total": 1000, "reset_after": 3_600_000, "max_concurrency": 1}
    limit["remaining"] = discord.logins_left
    return {"url": discord.gateway.url, "shards": discord.shards, "session_start_limit": limit}


@route("GET", "/applications/*/commands")
def get_commands(discord, request, _):
    if request.query.get("with_localizations") == "true":
        return discord.commands
    return [{k: v for k, v in one.items() if "localizations" not in k} for one in discord.commands]


@route("PUT", "/applications/*/commands")
def sync_commands(discord, request, application_id):
    if discord.entry_point and not any(one.get("type") == ENTRY_POINT for one in request.body):
        raise ApiError(50240)
    wanted = {kind for one in request.body for kind in one.get("integration_types") or ()}
    if USER_INSTALL in wanted and not discord.user_installs:
        raise ApiError(50035)
    discord.commands = [
        {"description": ""} | command | {"id": str(snowflake()), "application_id": application_id}
        for command in request.body
    ]
    for command in discord.commands:
        if command.get("default_member_permissions") is not None:
            command["default_member_permissions"] = str(command["default_member_permissions"])
    return discord.commands


def _answer(discord, interaction, body, files):
    message = _post(discord, interaction.channel, body, files)
    message.installer = interaction.installer
    message.flags |= EPHEMERAL if interaction.is_forced_private else 0
    return message


def _post(discord, channel, body, files):
    if channel.deleted:
        raise ApiError(10003)
    message = Message(channel, flags=(body.get("flags") or 0) & EPHEMERAL)
    if channel.archived and not message.ephemeral:
        if channel.locked:
            raise ApiError(160005)
        discord.archive(channel, archived=False)
    message.write(body, files)
    discord.messages[message.id] = message
    channel.history.append(message)
    return message


def _edit(message, body, files):
    if message.deleted:
        raise ApiError(10008)
    if message.channel.archived and not message.ephemeral:
        raise ApiError(50083)
    message.write(body, files)
    message.edits += 1
    return message


def _answered(discord, token):
    interaction = discord.interactions.get(token)
    if not interaction or not interaction.answer_type:
        raise ApiError(10015)
    if interaction.expired or time.monotonic() > interaction.sent_at + TOKEN_SECONDS:
        raise ApiError(50027)
    return interaction


def _webhook_message(discord, token, which):
    interaction = _answered(discord, token)
    own = (interaction.message, *interaction.followups)
    message = own[0] if which == "@original" else discord.messages.get(int(which))
    if which != "@original" and interaction.answer_type in (6, 7) and message is own[0]:
        discord.violations.append("a token is promised to reach what was clicked only as @original")
    if not message or message not in own or message.deleted:
        raise ApiError(10008)
    return message


def _channel(discord, channel_id):
    channel = discord.channels.get(int(channel_id))
    if not channel or channel.deleted:
        raise ApiError(10003)
    if not channel.has_bot:
        raise ApiError(50001)
    _require(channel, "view_channel", 50001)
    return channel


def _channel_message(discord, channel_id, message_id):
    channel, message = _channel(discord, channel_id), discord.messages.get(int(message_id))
    if not message or message.channel is not channel or message.deleted or message.ephemeral:
        raise ApiError(10008)
    return message


def _require(channel, permission, error=50013):
    if not getattr(Permissions(channel.app_permissions), permission):
        raise ApiError(error)
