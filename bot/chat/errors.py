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
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
TOKEN_EXPIRED = 50027
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

# This interaction can't be answered any more.
ANSWER_LOST = {UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED, TOKEN_EXPIRED}
# The message can't be edited, but a new one can be sent. Sending reopens an archived thread.
SEND_ANEW = {UNKNOWN_MESSAGE, TOO_MANY_EDITS, THREAD_ARCHIVED}

TROUBLES = {
    UNKNOWN_CHANNEL: "the channel no longer exists",
    MISSING_ACCESS: "I can't see the channel",
    MISSING_PERMISSIONS: "I lack a permission there (View Channel, Send Messages or Attach Files)",
    THREAD_ARCHIVED: "the thread is archived",
    THREAD_LOCKED: "the thread is locked",
}


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work in a moment. Repeating a refused one earns a ban."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, DISCORD_ERRORS)


def trouble_with(error: BaseException) -> str:
    code = code_of(error)
    return TROUBLES.get(code or 0, f"Discord refused (error {code})")
