"""What posts need from a database. A feature calls the first two in its own transaction."""

from collections.abc import Collection
from typing import Protocol

from solitaire.service.addresses import Shards
from solitaire.service.posts.model import Post, PostId


class Posts(Protocol):
    async def add(self, post: Post, due_at: int) -> None:
        """One that exists keeps its message, and is sent again only if that was deleted."""

    async def redraw(
        self, kind: str, owners: Collection[int], due_at: int, guild_id: int | None = None
    ) -> None:
        """All their parts."""

    async def get(self, post_id: PostId) -> Post | None: ...

    async def due(self, shards: Shards, now: int, limit: int) -> list[PostId]:
        """The kinds take turns, so that a flood of one holds up no other."""

    async def begin(self, post_id: PostId, mark: str) -> None: ...

    async def move(self, post_id: PostId, message_id: int) -> None: ...

    async def rest(self, post: Post, until: int | None) -> None:
        """Stores its `owed` and `failures` too. Does nothing if it was made due again meanwhile."""

    async def make_all_due(self, shards: Shards, now: int) -> None:
        """Those that would be due later."""
