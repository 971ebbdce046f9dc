"""What chat notes as it delivers a post."""

from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.games.displays import pause_after
from solitaire.service.posts.model import Post, PostId


async def due(service: Service, shards: Shards, limit: int) -> list[PostId]:
    async with service.store.read() as tables:
        return await tables.posts.due(shards, service.now(), limit)


async def get(service: Service, post_id: PostId) -> Post | None:
    async with service.store.read() as tables:
        return await tables.posts.get(post_id)


async def begin(service: Service, post_id: PostId, mark: str) -> None:
    async with service.store.write() as tables:
        await tables.posts.begin(post_id, mark)


async def rest(
    service: Service, post: Post, until: int | None, moved_to: int | None = None
) -> None:
    """With None, until its feature makes it due."""
    async with service.store.write() as tables:
        if moved_to:
            await tables.posts.move(post.id, moved_to)
        await tables.posts.rest(post, until)


async def put_off(service: Service, post: Post) -> None:
    failed = post._replace(failures=post.failures + 1)
    await rest(service, failed, service.now() + pause_after(post.failures))
