"""Waiting for what no event tells of."""

import asyncio


async def eventually(condition, within=30):
    """Until `await condition()` is true. Returns its value."""
    async with asyncio.timeout(within):
        while not (value := await condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return value
