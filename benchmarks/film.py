"""Films the live table for the README: the first turns of a match, and its last."""

import argparse
import asyncio
import base64
import io
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from PIL import Image

from solitaire.rules.deals import numbered_deal
from solitaire.rules.moves import parse_line
from solitaire.rules.variants import MATCH
from solitaire.service.games.commands import Play
from solitaire.service.games.execute import execute
from solitaire.service.players.model import Player
from solitaire.service.players.preferences import set_preferences
from tests.support.arranging import arrange
from tests.support.service import ANN
from tests.support.sitting import Room, own_room
from tests.support.table_page import TablePage
from tests.support.tables import table as drawn

_BEN = Player(ANN.id + 1, "Ben")
_SIZE = (720, 440)
_FRAME = 0.05  # seconds
_SLOW = 4  # the page runs this much slower, so that a busy machine drops no frames
_DEAL = 122
_OPENING = ("5-1 5-f d", "4-f 3-1 d", "6-f 4-f")  # turns in which one builds on the other
_ENDING = (
    "2: KS | 5: KH | home: QS QH KD KC",
    "1: KS QH | 3: KD QC | 4: KC | stock: JD QD KH QS | home: JS JH TD JC",
)
_SLOW_DOWN_AND_SHOW_FINGER = """{
    const now = performance.now.bind(performance), later = setTimeout;
    performance.now = () => now() / SLOW;
    window.setTimeout = (act, wait) => later(act, wait * SLOW);
    const finger = document.createElement('div');
    finger.style.cssText = `position: fixed; width: 30px; height: 30px; margin: -15px;
        border: 2px solid white; border-radius: 50%; background: #0005; pointer-events: none`;
    for (const type of ['pointerdown', 'pointermove']) addEventListener(type, ({ x, y }) => {
        Object.assign(finger.style, { left: `${x}px`, top: `${y}px` });
        document.body.append(finger);
    });
    addEventListener('pointerup', () => finger.remove());
}""".replace("SLOW", str(_SLOW))


async def pause(seconds: float) -> None:
    await asyncio.sleep(seconds * _SLOW)


async def act_out(table: TablePage, line: str) -> None:
    for move in line.split():
        start = await table.point(move[0], int(move[4:] or 1))
        await table.touch("touchStart", start)
        await pause(0.1)
        if move != "d":
            end, began = await table.point(move[2]), time.monotonic()
            while (part := (time.monotonic() - began) / _SLOW / 0.6) < 1:
                eased, sag = part * part * (3 - 2 * part), 150 * part * (1 - part)
                x, y = (a + (b - a) * eased for a, b in zip(start, end, strict=True))
                await table.touch("touchMove", (x, y + sag))
        await table.touch("touchEnd")
        await pause(0.45)


async def take_turns(room: Room, game: int, table: TablePage, *turns: str) -> None:
    """Ann plays at this table, and Ben from elsewhere."""
    for number, line in enumerate(turns):
        if number % 2 == 0:
            await act_out(table, line)
            continue
        for move in parse_line(line):
            await pause(0.3)
            await execute(room.service, _BEN, game, Play((move,)))
            await pause(0.6)


async def film(
    table: TablePage, link: str, play: Callable[[], Awaitable[None]], hold: float
) -> list[Image.Image]:
    shots: list[tuple[float, str]] = []

    async def keep(frame: dict) -> None:
        shots.append((frame["metadata"]["timestamp"], frame["data"]))
        await table.devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    table.devtools.on("Page.screencastFrame", keep)
    await table.page.add_init_script(_SLOW_DOWN_AND_SHOW_FINGER)
    await table.devtools.send("Animation.enable")
    await table.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1 / _SLOW})
    await table.visit(link)
    await table.devtools.send("Page.startScreencast", {"format": "png"})
    await table.settled()
    await play()
    await pause(hold)
    await table.devtools.send("Page.stopScreencast")
    frames, due = [], shots[0][0]
    for taken, data in shots:
        while due <= taken:
            frames.append(Image.open(io.BytesIO(base64.b64decode(data))))
            due += _FRAME * _SLOW
    return frames


async def film_all() -> list[Image.Image]:
    async with own_room() as room:
        await set_preferences(room.service, ANN.id, one_tap=False)
        game, frames = await room.match(second=_BEN), []
        for position, turns, hold in (
            (numbered_deal(MATCH, _DEAL).start(), _OPENING, 0.8),
            (drawn("match", *_ENDING), ["2-f 5-f"], 2.4),
        ):
            await arrange(room.service, game, position)
            table = await room.blank(_SIZE, seat=0, motion=True)
            play = partial(take_turns, room, game, table, *turns)
            frames += await film(table, await room.site.link(ANN, game), play, hold)
            await table.page.close()
    return frames


def main(path: Path) -> None:
    frames = asyncio.run(film_all())
    first, *rest = (frame.convert("RGB") for frame in frames)
    first.save(
        path,
        save_all=True,
        append_images=rest,
        duration=int(1000 * _FRAME),
        quality=68,
        method=4,
        minimize_size=True,
    )
    print(f"{path}: {len(frames)} frames, {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, nargs="?", default=Path("docs/table.webp"))
    main(parser.parse_args().path)
