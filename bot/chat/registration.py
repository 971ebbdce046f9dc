"""Registering the slash commands with Discord."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.chat.answering.router import Tree
from bot.chat.api import errors
from bot.chat.api.patience import in_time
from render.text.language import _, call_in, language_of, load_all

log = logging.getLogger(__name__)

# Of a command, an option or a choice. Discord adds fields of its own, and leaves out defaults.
_COMPARED = (
    *("name", "type", "description", "value", "required", "autocomplete", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)
_IN_ANY_ORDER = ("contexts", "integration_types", "channel_types")
_TRANSLATIONS = ("name_localizations", "description_localizations")
_NESTED = ("options", "choices")
_ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are enabled


class _Translator(app_commands.Translator):
    """Descriptions, and the labels of choices. Names stay, so that a manual holds everywhere."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_menu = isinstance(context.data, app_commands.ContextMenu)  # nobody types its name
        if not (is_menu or context.location.name.endswith(("description", "choice_name"))):
            return None
        text = call_in(language_of(locale.value), _, string.message)
        return None if text == string.message else text


async def register_commands(tree: Tree) -> bool:
    """Only if Discord's list differs: it allows 200 creations a day. False if that failed."""
    http, application_id = tree.client.http, tree.client.application_id
    await asyncio.to_thread(load_all)
    ours = [await one.get_translated_payload(tree, _Translator()) for one in tree.get_commands()]
    try:
        # Not `tree.fetch_commands`, which misreads `contexts` and `integration_types`.
        route = Route("GET", "/applications/{id}/commands", id=application_id)
        listed = await in_time(http.request(route, params={"with_localizations": "true"}))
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
    given = {key: value for key, value in fields.items() if value is not False and value != ""}
    return {
        # As text, since permissions are sent as a number and come back as a string.
        **{key: str(given.get(key)) for key in _COMPARED},
        **{key: given.get(key) or {} for key in _TRANSLATIONS},
        **{key: sorted(given.get(key) or ()) for key in _IN_ANY_ORDER},
        **{key: [_essence(one) for one in given.get(key) or ()] for key in _NESTED},
    }
