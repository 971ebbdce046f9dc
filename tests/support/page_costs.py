"""Measuring what the live table's page costs."""

import asyncio
import math
import time

from tests.support.service import ANN
from tests.support.sitting import Room
from tests.support.table_page import TablePage


async def first_load(room: Room, game_id: int, size: tuple[int, int], density: int) -> int:
    """Bytes over HTTP, with their headers, until the cards show."""
    table, loads = await room.blank(size, device_scale_factor=density), []
    table.devtools.on("Network.loadingFinished", loads.append)
    await table.devtools.send("Network.enable")
    await table.visit(await room.site.link(ANN, game_id))
    await table.page.wait_for_load_state("networkidle")
    await table.page.close()
    return sum(load["encodedDataLength"] for load in loads)


async def metrics(table: TablePage) -> dict[str, float]:
    """Such as `LayoutCount`, and `ThreadTime`: the seconds of processor that the page has used."""
    await table.devtools.send("Performance.enable")
    found = (await table.devtools.send("Performance.getMetrics"))["metrics"]
    return {one["name"]: one["value"] for one in found}


async def drag_about(table: TablePage, start: tuple[float, float], seconds: float) -> None:
    """To and fro across the columns, with a move for each frame. The finger stays down."""
    await table.touch("touchStart", start)
    began, moves = time.monotonic(), []
    while (passed := time.monotonic() - began) < seconds:
        point = start[0] + 130 * (1 - math.cos(4 * passed)), start[1] + 30 * math.sin(7 * passed)
        moves.append(asyncio.create_task(table.touch("touchMove", point)))
        await asyncio.sleep(1 / 60)
    await asyncio.gather(*moves)
