"""Keeping each post to one message: as the answer to a tap, or when it falls due.

A feature registers a `Kind`, and the service adds the post in the feature's own transaction.
"""

import logging
import math
import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from cachetools import LRUCache

from bot.chat.answering.responder import Responder
from bot.chat.api import channels, errors
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.posting.sender import Sender
from render.text.notices import Notice
from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError
from solitaire.service.posts import keeping
from solitaire.service.posts.model import Post, PostId

log = logging.getLogger(__name__)

_SOON = 5  # seconds

# plain: it is sent once. If somebody deletes it, it stays away.
# live: it comes back if it is deleted.
# result: the last page of one that was live. It moves down, once, if it has scrolled away.
# moot: it is changed if it is there, but never sent.
Stage = Literal["plain", "live", "result", "moot"]


class Drawn(NamedTuple):
    page: Page  # only its first message pings
    stage: Stage = "plain"
    again_at: int | None = None  # when to draw it again, though nothing has made it due
    rest: float = 0  # seconds for which no page that also rests may follow
    below: int | None = None  # a message whose last tap can send it where the bot may not post
    is_buried: bool = False  # for a result: by private messages, which the bot can't count


async def _nothing(_post: Post, _refusal: int | None) -> None:
    pass


class Kind(NamedTuple):
    draw: Callable[[Post, Options], Awaitable[Drawn]]  # called in the server's language
    # Told how an owed post has fared: with Discord's code if it was refused, or else with None.
    tell: Callable[[Post, int | None], Awaitable[None]] = _nothing


class _Seen(NamedTuple):
    """What this process last showed of a live post."""

    digest: int | None = None
    rests_until: float = 0


class Posts:
    key_type = PostId
    gap = 0.05  # a whole batch at once would hold up every move for 0.2 s

    def __init__(self, service: Service, sender: Sender, *, has_table: bool) -> None:
        self._service, self._sender, self._has_table = service, sender, has_table
        self.kinds: dict[str, Kind] = {}
        self.lock = sender.lock
        self._seen: LRUCache[PostId, _Seen] = LRUCache(10_000)

    async def due(self, shards: Shards, limit: int) -> list[PostId]:
        return await keeping.due(self._service, shards, limit)

    async def get(self, post_id: PostId) -> Post | None:
        return await keeping.get(self._service, post_id)

    async def put_off(self, post: Post) -> None:
        await keeping.put_off(self._service, post)

    async def show(self, reply: Responder, post_id: PostId, *, anew: bool = False) -> None:
        """In place of the message that was tapped, or `anew` at the bottom. Hold its `lock`."""
        if (post := await self.get(post_id)) is None:
            raise errors.NoticeError(Notice.UNKNOWN_BUTTON.text())
        drawn, tokens = await self._draw(post, reply.may_attach), self._sender.tokens

        async def as_text() -> Page:
            return (await self._draw(post, False)).page

        if anew:
            await keeping.begin(self._service, post_id, _mark(drawn.page.words))
            shown = await reply.send(drawn.page, private=False, instead=as_text)
        else:
            shown = await reply.update(drawn.page, instead=as_text)
        if reply.is_visit and shown.is_private and anew and post.address.message_id in tokens:
            return  # Discord has hidden this one, so the others keep theirs
        tokens.keep(shown)
        await self._settle(post, drawn, shown.message_id)

    async def check_on(self, post_id: PostId) -> None:
        """Somebody has not seen it. If it was deleted, a redraw finds that out."""
        self._seen.pop(post_id, None)
        if post := await self.get(post_id):
            await keeping.rest(self._service, post, self._service.now() + _SOON)

    async def deliver(self, post: Post) -> bool:
        refusal, address, sender = None, post.address, self._sender
        if address.message_id and sender.is_out_of_reach(address):
            await keeping.rest(self._service, post, None)
            return True

        async def attempt(pictures: bool) -> None:
            nonlocal refusal
            drawn, seen = await self._draw(post, pictures), self._seen.get(post.id, _Seen())
            if drawn.rest and self._service.monotonic() < seen.rests_until:
                again_at = drawn.again_at or self._service.now() + math.ceil(drawn.rest)
                await keeping.rest(self._service, post, again_at)
            else:
                is_shown = seen.digest == _digest(drawn.page)
                message_id = address.message_id if is_shown else await self._put(post, drawn)
                await self._settle(post, drawn, message_id)
                if message_id is None and drawn.stage != "moot":  # the bot is no member there
                    refusal = errors.NO_ACCESS

        try:
            await sender.uploads.if_allowed(address.channel_id, attempt)
        except RefusedError:  # what it shows is gone
            await keeping.rest(self._service, post, None)
        except errors.DISCORD_ERRORS as error:
            log.warning("Could not reach the channel of %s: %r", post.id, error)
            self._seen.pop(post.id, None)
            if errors.is_passing(error):
                await self.put_off(post)
                return False
            # Repeating a refused request earns a ban, so that waits for the next change.
            refusal = errors.code_of(error)
            await keeping.begin(self._service, post.id, post.begun)
            await keeping.rest(self._service, post, None)
        if post.owed:
            await self.kinds[post.id.kind].tell(post, refusal)
        return True

    async def _draw(self, post: Post, pictures: bool) -> Drawn:
        is_visit = self._sender.is_visit(post.address)
        options = Options(pictures, has_table=self._has_table, is_visit=is_visit)
        async with self._sender.languages.for_server(post.address.discords_id):
            drawn = await self.kinds[post.id.kind].draw(post, options)
        if post.address.message_id:
            return drawn._replace(page=replace(drawn.page, pings=(), role_pings=()))
        return drawn

    async def _put(self, post: Post, drawn: Drawn) -> int | None:
        """Returns the id of the message that then shows it."""
        sender, address, page = self._sender, post.address, drawn.page
        is_visit, mark = sender.is_visit(address), _mark(page.words)
        if post.begun and (found := await sender.find(address, lambda m: _mark(m) == post.begun)):
            if mark != post.begun:
                await sender.edit(address._replace(message_id=found), page)
            return found
        is_wanted = drawn.stage == "live" or (post.owed and drawn.stage != "moot")
        is_buried = not is_visit and (drawn.is_buried or sender.scroll.has_buried(address))
        comes_down = is_wanted and drawn.stage == "result" and is_buried
        is_there = address.message_id and not comes_down and await sender.edit(address, page)
        if is_there or not is_wanted:
            return address.message_id
        await keeping.begin(self._service, post.id, post.begun or mark)
        # With the id of a message that was deleted, or Discord would take this for its repeat.
        nonce = channels.nonce_of(post.id, address)
        sent = await sender.post_below(address._replace(message_id=drawn.below), page, nonce)
        if sent and post.begun not in ("", mark):  # the nonce may have brought up the earlier one
            await sender.edit(address._replace(message_id=sent), page)
        return sent

    async def _settle(self, post: Post, drawn: Drawn, message_id: int | None) -> None:
        is_live, has_moved = drawn.stage == "live", message_id != post.address.message_id
        self._seen.pop(post.id, None)
        if is_live and message_id:
            self._sender.scroll.watch(post.address.channel_id)
            self._seen[post.id] = _Seen(_digest(drawn.page), self._service.monotonic() + drawn.rest)
        settled = post._replace(owed=is_live, failures=0)
        await keeping.rest(self._service, settled, drawn.again_at, message_id)
        if has_moved:
            await self._sender.remove(post.address)


def _digest(page: Page) -> int:
    return hash((page.content, repr(page.items), *page.files.values()))


def _mark(words: Iterable[str]) -> str:
    """The same for a page and for its message, whatever Discord has trimmed."""
    return channels.nonce_of(re.sub(r"\W", "", "".join(words)))
