"""Finding out whether a database can take the next move."""

import asyncio

from sqlalchemy import delete, select

from data.opening import explained
from data.room import lack_of_room
from data.store import open_store
from data.tables import games, installation
from data.url import DatabaseError, address_of, file_of

_KEY = "trial write"


async def check_database(database_url: str) -> bool:
    """Raises `DatabaseError` if it can't. Returns whether it holds any game."""
    url = address_of(database_url)
    async with open_store(database_url) as store:
        with explained(url):
            # One small write can still fit into a journal that has no room to grow.
            path = file_of(url)
            if path and (lack := await asyncio.to_thread(lack_of_room, path.parent)):
                raise DatabaseError(lack)
            async with store.write() as tables:
                await tables.installation.put(_KEY, "")
                await tables.connection.execute(delete(installation).filter_by(key=_KEY))
                return await tables.connection.scalar(select(games.c.id).limit(1)) is not None
