"""The websocket side: a session for each shard, heartbeats, and resuming."""

import asyncio
import contextlib
from collections import deque

import orjson
from aiohttp import WSMsgType, web

from tests.loopback.world import BOT, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004


class Connection:
    """Sends through a queue, so that an event can be fired without waiting and keeps its place."""

    def __init__(self, socket):
        self.socket = socket
        self.outbox = asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(orjson.dumps({"op": op, "d": data}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.outbox.get(), WSMsgType.TEXT)


class Session:
    def __init__(self, shard, count, connection):
        self.id = str(snowflake())
        self.shard, self.count, self.connection = shard, count, connection
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    def serves(self, guild):
        """Direct messages go to shard 0."""
        return ((guild.id >> 22) % self.count if guild else 0) == self.shard

    def dispatch(self, name, data):
        self._sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": name, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def resume(self, connection, last_seen):
        self.connection = connection
        for sequence, frame in self._recent:
            if sequence > last_seen:
                connection.outbox.put_nowait(frame)
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self._connections = set()
        self.door = asyncio.Lock()  # hold it to keep a bot from connecting
        self.sessions = {}  # by shard; a new login takes the shard over
        self.identifies = self.resumes = self.heartbeats = 0

    @property
    def url(self):
        return self._discord.url.replace("http", "ws", 1) + "/gateway"

    @property
    def connected(self):
        return {shard for shard, session in self.sessions.items() if session.connection}

    def dispatch(self, guild, name, data):
        """An event for a shard that has no session is lost, as on Discord."""
        for session in self.sessions.values():
            if session.serves(guild):
                session.dispatch(name, data)

    async def drop(self, shard, *, resumable, code):
        for session in [one for one in self.sessions.values() if shard in (None, one.shard)]:
            connection, session.connection = session.connection, None
            if not resumable:
                del self.sessions[session.shard]
            if connection:
                await connection.socket.close(code=code)

    async def close(self):
        await asyncio.gather(*(one.socket.close() for one in self._connections))

    async def handle(self, request):
        async with self.door:
            pass
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    await self._receive(connection, **frame.json())
        finally:
            writer.cancel()
            self._connections.discard(connection)
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            self.heartbeats += 1
            connection.send(ACK)
        elif op in (IDENTIFY, RESUME) and not self._discord.accepts(d["token"], "gateway"):
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(Session(*d.get("shard", (0, 1)), connection))
        elif op == RESUME:
            session = next((s for s in self.sessions.values() if s.id == d["session_id"]), None)
            if session:
                self.resumes += 1
                session.resume(connection, d["seq"] or 0)
            else:
                connection.send(INVALID_SESSION, False)

    def _identify(self, session):
        self.identifies += 1
        self.sessions[session.shard] = session
        guilds = [one for one in self._discord.guilds if one.has_bot and session.serves(one)]
        ready = {
            "v": 10,
            "user": BOT.json(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "shard": [session.shard, session.count],
            "session_id": session.id,
            "resume_gateway_url": self.url,
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if not guild.is_out:
                session.dispatch("GUILD_CREATE", guild.json())
