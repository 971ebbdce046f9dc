"""Registering the slash commands with Discord."""

import hashlib
import json
import logging

from bot.chat import errors
from bot.chat.router import Tree
from solitaire.service.context import Service

log = logging.getLogger(__name__)


async def register_commands(tree: Tree, service: Service) -> None:
    """Only when they changed: Discord allows 200 creations a day."""
    payload = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    key = f"commands of {tree.client.application_id}"
    async with service.store.read() as tables:
        if await tables.installation.get(key) == digest:
            return
    try:
        await tree.sync()
    except errors.DISCORD_ERRORS as error:
        log.warning("Could not register the slash commands, and will try again: %s", error)
        return
    async with service.store.write() as tables:
        await tables.installation.put(key, digest)
    log.info("Registered %d slash commands", len(payload))
