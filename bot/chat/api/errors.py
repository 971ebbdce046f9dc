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
DMS_TOO_FAST = 40003
TOO_LARGE = 40005
ALREADY_ACKNOWLEDGED = 40060
NO_ACCESS = 50001
MISSING_PERMISSIONS = 50013
TOKEN_EXPIRED = 50027
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
UPLOADS_LIMITED = 400001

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
        return error.status == 429 or error.status >= 500 or error.code == DMS_TOO_FAST
    return isinstance(error, DISCORD_ERRORS)


def may_be_the_file(error: discord.HTTPException) -> bool:
    """Whether the same message may get through without its file."""
    if error.code in (UPLOADS_LIMITED, TOO_LARGE, MISSING_PERMISSIONS):
        return True
    return error.status in (400, 413) and error.code not in {
        *ANSWER_LOST,
        *SEND_ANEW,
        THREAD_LOCKED,
    }
