"""A stand-in for a proxy or tunnel, on loopback, that can be set up as badly as a real one."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace


def answer(status, body="", **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.1 {status} -\r\n{lines}Content-Length: {len(body)}\r\n\r\n{body}"


def without(header):
    return lambda head: re.sub(rf"(?im)^{header}:.*\n", "", head)


def replacing(pattern, by):
    """For the start of the path."""
    return lambda head: re.sub(rf"^(\w+) {pattern}", rf"\1 {by}", head)


@asynccontextmanager
async def tunnel_to(port, rewrite=str, ssl=None):
    """`rewrite` is given each request's head. It returns the head to pass on, or an `answer`."""
    tunnel, tasks = SimpleNamespace(rewrite=rewrite), set()

    async def carry(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        tasks.add(asyncio.current_task())
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = tunnel.rewrite((await reader.readuntil(b"\r\n\r\n")).decode())
            if not re.search(r"(?im)^upgrade:", head):
                head = without("Connection")(head).replace("\r\n", "\r\nConnection: close\r\n", 1)
            if head.startswith("HTTP/"):
                writer.write(head.encode())
            else:
                from_bot, to_bot = await asyncio.open_connection("127.0.0.1", port)
                to_bot.write(head.encode())
                await asyncio.gather(carry(reader, to_bot), carry(from_bot, writer))
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=ssl)
    tunnel.url = f"http{'s' * bool(ssl)}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield tunnel
    finally:
        server.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks)
