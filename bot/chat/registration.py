"""Registering the slash commands with Discord."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from bot.chat import errors
from bot.chat.patience import in_time
from bot.chat.router import Tree

log = logging.getLogger(__name__)

# Of a command, an option or a choice. Discord adds fields of its own, and leaves out defaults.
_COMPARED = (
    *("name", "type", "description", "value", "required", "autocomplete", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)
_IN_ANY_ORDER = ("contexts", "integration_types", "channel_types")
_NESTED = ("options", "choices")
_ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are enabled


async def register_commands(tree: Tree) -> bool:
    """Only if Discord's list differs: it allows 200 creations a day. False if that failed."""
    http, application_id = tree.client.http, tree.client.application_id
    ours = [one.to_dict(tree) for one in tree.get_commands()]
    try:
        # Not `tree.fetch_commands`, which misreads `contexts` and `integration_types`.
        listed = await in_time(http.get_global_commands(application_id))
        kept = [one for one in listed if one.get("type") == _ENTRY_POINT]
        if _by_name(one for one in listed if one not in kept) != _by_name(ours):
            # Not `tree.sync`: Discord refuses a list that leaves out the Entry Point.
            await in_time(http.bulk_upsert_global_commands(application_id, [*ours, *kept]))
            log.info("Registered %d slash commands", len(ours))
    except errors.DISCORD_ERRORS as error:
        log.warning("Could not register the slash commands, and will try again: %s", error)
        return False
    return True


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {one["name"]: _essence(one) for one in commands}


def _essence(fields: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in fields.items() if value is not False}
    return {
        # As text, since permissions are sent as a number and come back as a string.
        **{key: str(given.get(key)) for key in _COMPARED},
        **{key: sorted(given.get(key) or ()) for key in _IN_ANY_ORDER},
        **{key: [_essence(one) for one in given.get(key) or ()] for key in _NESTED},
    }
