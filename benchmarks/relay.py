"""The floor of benchmarks/tables.py: each message goes, as it is, to both sockets of its room."""

import sys
from collections import defaultdict

from aiohttp import web

from bot.host.app import new_event_loop

_rooms: dict[str, list[web.WebSocketResponse]] = defaultdict(list)


async def join(request: web.Request) -> web.WebSocketResponse:
    socket, room = web.WebSocketResponse(compress=False), _rooms[request.match_info["room"]]
    await socket.prepare(request)
    room.append(socket)
    async for frame in socket:
        for one in room:
            await one.send_str(frame.data)
    room.remove(socket)
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/{room}", join)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), loop=new_event_loop())
