"""A page as the arguments of discord.py's `send` and `edit`."""

import io
from typing import Any

import discord

from bot.chat.pages.page import Item, Page, legible


class _Layout(discord.ui.LayoutView):
    """Components that are in Discord's form already."""

    def __init__(self, items: list[Item]) -> None:
        super().__init__(timeout=None)
        self._ready_made = items
        # discord.py does not remember a stopped view. Clicks go by their id alone: see `routes`.
        self.stop()

    def to_components(self) -> list[Item]:
        return self._ready_made

    def has_components_v2(self) -> bool:
        return True


def arguments(page: Page, *, edit: bool = False) -> dict[str, Any]:
    """An edit keeps neither attachments nor allowed mentions unless told."""
    files = [discord.File(io.BytesIO(data), name) for name, data in page.files.items()]
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user_id) for user_id in page.pings]
    found: dict[str, Any] = {"allowed_mentions": mentions}
    if edit or files:
        found["attachments" if edit else "files"] = files
    if page.items:
        return found | {"view": _Layout(page.items)}
    return found | {"content": legible(page.content)}
