"""Discord's errors, sorted by what can be done about them."""

import aiohttp
import discord

# Anything that a request to Discord can raise.
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_MANY_EDITS = 30046
ALREADY_ACKNOWLEDGED = 40060
MISSING_PERMISSIONS = 50013
TOKEN_EXPIRED = 50027
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

# This interaction can't be answered any more.
ANSWER_LOST = {UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED, TOKEN_EXPIRED}
# The message can't be edited, but a new one can be sent. Sending reopens an archived thread.
SEND_ANEW = {UNKNOWN_MESSAGE, TOO_MANY_EDITS, THREAD_ARCHIVED}


class NoticeError(Exception):
    """A refusal of the chat's own. Its text is for the player, from `render.text`."""


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work in a moment. Repeating a refused one earns a ban."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, DISCORD_ERRORS)
