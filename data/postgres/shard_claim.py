"""Keeping a second process off the shards that this one serves.

The claim is an advisory lock in a transaction that stays open, since no other lock holds through
PgBouncer. It ends with its connection, so a process that was killed can start again at once.
"""

import asyncio
import logging
import math
import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from sqlalchemy import URL

from data.connection import stop
from data.postgres.connecting import Connection, ask, connect, own_connection
from data.url import DatabaseError
from solitaire.service.addresses import Shards
from solitaire.service.errors import StoreUnavailableError

log = logging.getLogger(__name__)

_TRIES = 6
_RENEW_SECONDS = 3
# The server ends the claim of a machine that went away without closing its connections.
_BEGIN = (
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '20s'"
)
# A lock's upper half names the store, by its schema. The lower holds the shard count and a shard.
_STORE = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
_LOCK = f"""
    SELECT pg_advisory_xact_lock_shared({_STORE}::bigint << 32 | shard)
    FROM unnest(ARRAY[{{}}]::bigint[]) AS shard"""
_OTHERS = f"""
    SELECT objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND classid = {_STORE} AND objsubid = 1 AND pid <> pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
_SPAN = 2**16


@asynccontextmanager
async def claimed(url: URL, shards: Shards) -> AsyncIterator[None]:
    """Raises `DatabaseError` if another process has any of these shards' servers."""
    if len(shards.ids) == shards.total:
        shards = Shards()
    async with AsyncExitStack() as stack:
        connection = await connect(url, autocommit=True)
        stack.push_async_callback(connection.close)
        await _claim(connection, shards)
        stack.push_async_callback(stop, asyncio.create_task(_keep(url, shards, connection)))
        yield


async def _claim(connection: Connection, shards: Shards) -> None:
    keys = ",".join(str((shards.total - 1) * _SPAN + shard_id) for shard_id in shards.ids)
    for _ in range(_TRIES):
        await ask(connection, _BEGIN)
        # Looking first keeps a process that is being refused from passing for one that runs.
        if not (taken := await _overlapping(connection, shards)):
            await ask(connection, _LOCK.format(keys))
            if not (taken := await _overlapping(connection, shards)):
                return
        # The other may have just been killed, or be starting too and give way.
        await ask(connection, "ROLLBACK")
        await asyncio.sleep(random.uniform(0.1, 0.4))
    raise DatabaseError(
        f"another bot is running on it with {taken[0]}. "
        "Stop that one first, or give each its own SHARD_IDS"
    )


async def _overlapping(connection: Connection, shards: Shards) -> list[str]:
    """The claims of others on any of these shards' servers, in words."""
    others = [divmod(key, _SPAN) for (key,) in await ask(connection, _OTHERS)]
    # Under different counts too, two shards share servers if their numbers agree like this.
    return [
        f"shard {other} of {highest + 1}" if highest else "all shards"
        for highest, other in sorted(others)
        if any((other - one) % math.gcd(highest + 1, shards.total) == 0 for one in shards.ids)
    ]


async def _keep(url: URL, shards: Shards, connection: Connection) -> None:
    with suppress(StoreUnavailableError):
        await _renew(connection)
    while True:
        try:
            async with own_connection(url) as connection:
                await _claim(connection, shards)
                await _renew(connection)
        except StoreUnavailableError:
            await asyncio.sleep(_RENEW_SECONDS)
        except DatabaseError as error:
            log.warning("Since the database was out of reach, %s", error)
            await asyncio.sleep(10 * _RENEW_SECONDS)


async def _renew(connection: Connection) -> None:
    """Until the connection is lost."""
    while await ask(connection, "SELECT 1"):  # noqa: ASYNC110
        await asyncio.sleep(_RENEW_SECONDS)
