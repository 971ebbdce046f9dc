"""Changing a message with the token of the interaction that showed it. That takes no permission."""

from collections import UserString
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, TypeVar

import discord
from cachetools import TTLCache

from bot.chat.api import errors
from bot.chat.api.components import arguments
from bot.chat.api.patience import in_time
from bot.chat.pages.page import Page

T = TypeVar("T")

_SECONDS = 14 * 60  # of the 15 minutes for which a token works
_KEPT = 2000
_ORIGINAL = UserString("@original")  # discord.py would escape the @ of a str


class Shown(NamedTuple):
    """A message that an interaction has sent or updated."""

    message_id: int
    webhook: discord.Webhook
    is_private: bool = False  # as Discord has it, whatever was asked for
    is_original: bool = True  # or else a follow-up

    @property
    def name(self) -> Any:
        """A token is promised to reach a message that was clicked only by this name."""
        return _ORIGINAL if self.is_original else self.message_id


class Tokens:
    """By the id of the message. Each method does nothing if there is no token for it."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._kept: TTLCache[int | None, Shown] = TTLCache(_KEPT, _SECONDS, monotonic)

    def __contains__(self, message_id: int | None) -> bool:
        return message_id in self._kept

    def keep(self, shown: Shown) -> None:
        self._kept[shown.message_id] = shown

    async def edit(self, message_id: int | None, page: Page) -> bool:
        if shown := self._kept.get(message_id):
            changes = arguments(page, edit=True)
            await self._use(shown, shown.webhook.edit_message(shown.name, **changes))
        return shown is not None

    async def delete(self, message_id: int | None) -> bool:
        if shown := self._kept.pop(message_id, None):
            await self._use(shown, shown.webhook.delete_message(shown.name))
        return shown is not None

    async def follow_up(self, message_id: int | None, page: Page) -> int | None:
        """Returns the new message's id."""
        if (shown := self._kept.get(message_id)) is None:
            return None
        sent = await self._use(shown, shown.webhook.send(wait=True, **arguments(page)))
        self.keep(Shown(sent.id, shown.webhook, is_original=False))
        return sent.id

    async def _use(self, shown: Shown, request: Coroutine[Any, Any, T]) -> T:
        """Discord restricts an app that goes on using a token after a 404."""
        try:
            return await in_time(request)
        except discord.HTTPException as error:
            if error.status == 404 or error.code == errors.TOKEN_EXPIRED:
                for one in [one for one in self._kept.values() if one.webhook is shown.webhook]:
                    self._kept.pop(one.message_id, None)
            raise
