"""Learning of other processes' commits: by LISTEN where that works, and otherwise by polling."""

import asyncio
import logging
import re
import secrets
import zlib
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import ARRAY, URL, BigInteger, any_, bindparam, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from data.connection import availability
from data.feed import Feed
from data.postgres.connecting import Connection, ask, own_connection
from data.postgres.pool import Pool
from data.tables import games, topic_counts
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.topics import Topic

log = logging.getLogger(__name__)

_CHANNEL = "solitaire_games"
_POLL_SECONDS = 0.5
_PROBE_SECONDS = 3
_SLOTS = 2**16
_IDS = any_(bindparam("ids", type_=ARRAY(BigInteger)))
_REVISIONS = select(games.c.id, games.c.revision).where(games.c.id == _IDS)
_COUNTS = select(topic_counts).where(topic_counts.c.slot == _IDS)
_COUNT = insert(topic_counts).on_conflict_do_update(
    index_elements=["slot"], set_={"changes": topic_counts.c.changes + 1}
)
ANNOUNCE = f"SELECT pg_notify('{_CHANNEL}', unnest(%(payloads)s::text[]))"


def payloads(news: Collection[Topic], origin: str) -> list[str]:
    return [f"{topic.kind} {topic.id} {origin}" for topic in news]


def _slot(topic: Topic) -> int:
    """Topics share them, so that the table stays small and names nobody."""
    return zlib.crc32(f"{topic.kind} {topic.id}".encode()) % _SLOTS


async def count(connection: AsyncConnection, news: Collection[Topic]) -> None:
    """For those who have to poll. A game has its revision for that."""
    # Last in their transaction and in order, so that two can't deadlock.
    if slots := sorted({_slot(topic) for topic in news if topic.kind != "game"}):
        await connection.execute(_COUNT, [{"slot": slot, "changes": 1} for slot in slots])


async def _states(connection: AsyncConnection, topics: list[Topic]) -> dict[Topic, int | None]:
    states: dict[Topic, int | None] = {}
    for query, keys in (
        (_REVISIONS, {topic: topic.id for topic in topics if topic.kind == "game"}),
        (_COUNTS, {topic: _slot(topic) for topic in topics if topic.kind != "game"}),
    ):
        if keys:
            rows = await connection.execute(query, {"ids": [*keys.values()]})
            found = {row[0]: row[1] for row in rows}
            states |= {topic: found.get(key) for topic, key in keys.items()}
    return states


async def announce(connection: AsyncConnection, news: list[str]) -> None:
    await connection.exec_driver_sql(ANNOUNCE, {"payloads": news})


class Listener:
    """It may wake a follower for nothing, but misses no commit."""

    def __init__(self, url: URL, readers: Pool, feed: Feed, origin: str) -> None:
        """The feed has been told of commits from `origin` already."""
        self._url, self._readers, self._feed, self._origin = url, readers, feed, origin
        self._hearing = False

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._poll_while_deaf())
            tasks.create_task(self._keep_listening())

    async def _poll_while_deaf(self) -> None:
        known: dict[Topic, int | None] = {}
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self._hearing or not (followed := self._feed.followed):
                known = {}
                continue
            with suppress(StoreUnavailableError), availability():
                async with self._readers.transaction() as connection:
                    states = await _states(connection, followed)
                for topic, state in states.items():
                    # A topic that is new here may have changed since its follower read it.
                    if topic not in known or known[topic] != state:
                        self._feed.announce(topic)
                known = states

    async def _keep_listening(self) -> None:
        while True:
            try:
                with availability():
                    async with own_connection(self._url) as connection:
                        # A LISTEN through a pooler would stay on in a shared session.
                        if connection.is_pooled:
                            log.info("PostgreSQL is behind a pooler, so changes are polled for")
                            return
                        await ask(connection, f"LISTEN {_CHANNEL}")
                        while await self._hears_a_probe(connection):
                            pass
            except StoreUnavailableError as error:
                if self._hearing:
                    log.warning("Can't hear of other processes' moves just now: %s", error)
            self._hearing = False
            await asyncio.sleep(_PROBE_SECONDS)

    async def _hears_a_probe(self, listening: Connection) -> bool:
        """Passes on what comes in for a while. A connection can go deaf with no error."""
        probe, heard = f"probe {secrets.randbits(60)}", False
        async with self._readers.transaction() as connection:
            await announce(connection, [probe])
        async for notice in listening.notifies(timeout=_PROBE_SECONDS):
            if notice.payload == probe:
                for missed in () if self._hearing else self._feed.followed:
                    self._feed.announce(missed)
                self._hearing = heard = True
            elif notice.payload.endswith(self._origin):
                pass
            elif found := re.match(r"(\w+) (-?\d+) ", notice.payload):
                self._feed.announce(Topic(found[1], int(found[2])))
        return heard
