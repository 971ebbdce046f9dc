"""What the live table's page costs: its first load, and its frames while a long run is dragged."""

import argparse
import asyncio
from itertools import product

from tests.support.demo import DESKTOP, PHONE
from tests.support.page_costs import drag_about, first_load, metrics
from tests.support.sitting import own_room

_RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
_FULL_TABLE = f"1: {_RUN} | 2: | rest: (2C 2C 2C 2C) 9D 8C 7D | stock: {'3C ' * 42}"
_RECORD_FRAMES = """() => {
    window.times = [];
    const eachFrame = time => times.push(time) && requestAnimationFrame(eachFrame);
    requestAnimationFrame(eachFrame);
}"""


async def main(seconds: float) -> None:
    async with own_room() as room:
        game = await room.solo("double", _FULL_TABLE)
        print("| screen | first load |\n|---|---|")
        for size, density in ((PHONE, 3), (DESKTOP, 1), (DESKTOP, 3)):
            load = await first_load(room, game, size, density)
            print(f"| {size[0]}×{size[1]} at {density}× | {load / 1000:.0f} kB |")
        print("\n| dragged | slowed | frames a second | work a frame | layouts |")
        print("|---|---|---|---|---|")
        for count, rate in product((1, 13), (1, 4)):
            table = await room.sit(game, motion=True, device_scale_factor=3)
            await table.settled()
            start = await table.point("1", count)
            await table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            await table.page.evaluate(_RECORD_FRAMES)
            before = await metrics(table)
            await drag_about(table, start, seconds)
            times, after = await table.page.evaluate("() => times"), await metrics(table)
            frames = 1000 * (len(times) - 1) / (times[-1] - times[0])
            # The slowing is done by spinning, which would count as work.
            work = 1000 * (after["ThreadTime"] - before["ThreadTime"]) / len(times)
            print(
                f"| {count} of 104 cards | {rate}× | {frames:.1f} "
                f"| {f'{work:.1f} ms' if rate == 1 else ''} "
                f"| {after['LayoutCount'] - before['LayoutCount']:.0f} |"
            )
            await table.page.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="of each drag")
    asyncio.run(main(parser.parse_args().seconds))
