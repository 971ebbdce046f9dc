"""A whole game as an animated GIF."""

import io
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from render.art import sprites
from render.art.canvas import Box, Canvas, text_width, writable, writable_name
from render.art.palette import SPARE_INDEX, palette_of
from render.art.scene import Scene
from render.art.theme import PLAIN, Theme, colours_of
from render.board import lay_for_onlooker, onlookers_size
from render.table.marks import Marks
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.position import Result
from solitaire.rules.records import Ending, Record
from solitaire.rules.view import Played, View, view_of, witness

MAX_REPLAY_BYTES = 8_000_000
MAX_FRAMES = 300

_BAR_HEIGHT = 44
_CAPTION_SHARE = 10 / 360  # of the width: on a phone its capitals are 10 pixels tall
_FIRST_MS, _LAST_MS = 1200, 4000
# A replay aims at this length, as far as the pace of a frame stays within its bounds.
_LENGTH_MS, _QUICKEST_MS, _SLOWEST_MS = 45_000, 200, 600
_MARKED_MOVES = 4  # of those since the frame before
_SAMPLE = 16  # frames
_VOID = Ending("timeout", None)  # how a record says that a match has no result


class Frame(NamedTuple):
    moves: int  # played so far
    view: View
    marks: Marks


def draw_replay(
    record: Record, theme: Theme = PLAIN, caption: str = "", names: Sequence[str] = ()
) -> bytes:
    """`caption` stands under every frame. Raises `RecordError` if a move is illegal.

    `names` are those of a simultaneous game's players, by seat.
    """
    frames = _frames(record)
    look = (theme, caption, [writable_name(name) for name in names])
    if len(frames) > 4 * _SAMPLE:
        # Judging the size by a few frames spares a long game from being encoded twice.
        sample = frames[len(frames) // 2 :][:_SAMPLE]
        frames = _thinned(frames, len(_encode(sample, *look)) * len(frames) // _SAMPLE)
    while len(gif := _encode(frames, *look)) >= MAX_REPLAY_BYTES and len(frames) > 2:
        frames = _thinned(frames, len(gif))
        del gif  # before the next one is built
    return gif


def _thinned(frames: list[Frame], size: int) -> list[Frame]:
    """As many of the frames as should fit well, if all of them take `size` bytes."""
    fitting = int(0.8 * len(frames) * MAX_REPLAY_BYTES / size)
    return [frames[index] for index in _spread(range(len(frames)), max(2, fitting))]


def _spread(items: Sequence[int], most: int) -> Sequence[int]:
    """At most `most` of them, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def _stops(moves: Sequence[Move], deals_rows: bool) -> list[int]:
    """After how many moves a frame is due. Of a run of single draws only the last is shown."""
    skipped = {
        number
        for number, pair in enumerate(pairwise(moves), 1)
        if pair == (DRAW, DRAW) and not deals_rows
    }
    return [number for number in range(len(moves) + 1) if number not in skipped]


def _frames(record: Record) -> list[Frame]:
    stops = set(_spread(_stops(record.moves, record.deal.variant.deals_rows), MAX_FRAMES))
    frames = [Frame(0, view_of(record.deal.start()), Marks())]
    played: deque[Played] = deque(maxlen=_MARKED_MOVES)
    after = record.deal.start()
    for number, (before, after) in enumerate(pairwise(record.positions()), 1):
        mover = before.as_seat(record.movers[number - 1]) if record.movers else before
        played.append(witness(mover, record.moves[number - 1], after))
        if number in stops:
            frames.append(Frame(number, view_of(after), Marks(tuple(played))))
            played.clear()
    if ended := record.ending(after):
        view = frames[-1].view._replace(result=Result("blocked", ended.winner))
        marks = frames[-1].marks._replace(void=ended == _VOID)
        frames[-1] = frames[-1]._replace(view=view, marks=marks)
    return frames


def _pictures(
    frames: Sequence[Frame], theme: Theme, caption: str, names: Sequence[str]
) -> Iterator[Image.Image]:
    width, height = onlookers_size([(frame.view, frame.marks) for frame in frames])
    total, foot = frames[-1].moves, _caption_strip(caption, width, theme)
    for moves, view, marks in frames:
        table = lay_for_onlooker(view, marks, theme, (width, height), names).scene.image()
        picture = table.crop((0, 0, width, height + _BAR_HEIGHT + foot.height))
        picture.paste(_progress_bar(moves, total, width, theme), (0, height))
        picture.paste(foot, (0, height + _BAR_HEIGHT))
        yield picture


def _progress_bar(moves: int, total: int, width: int, theme: Theme) -> Image.Image:
    scene = Scene(width, _BAR_HEIGHT, theme)
    colours = scene.colours
    scene.fill(Box(0, 0, width, _BAR_HEIGHT), colours.rail)
    track = Box(14, 16, width - 230, 12)
    scene.fill(track, colours.felt)
    done = track.width * moves // total if total else track.width
    scene.fill(track._replace(width=done), colours.accent)
    count = sprites.words(f"{moves} / {total}", 19, 200, colours.text, colours.rail, theme)
    scene.centre(count, width - 108, _BAR_HEIGHT // 2)
    return scene.image()


def _caption_strip(caption: str, width: int, theme: Theme) -> Image.Image:
    size, room = round(width * _CAPTION_SHARE), width - 28
    lines = _wrapped(writable(caption), size, room)
    if not lines:
        return Image.new("P", (width, 0))
    colours, pitch = colours_of(theme), round(size * 1.7)
    canvas = Canvas(width, pitch * len(lines) + 10, colours.rail, zoom=2)
    for number, line in enumerate(lines):
        canvas.text(line, (width / 2, pitch * (number + 0.5)), size, colours.text, room=room)
    scene = Scene(width, canvas.height, theme)
    scene.put(scene.palette.sprite(canvas), 0, 0)
    return scene.image()


def _wrapped(text: str, size: int, room: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(longer := f"{lines[-1]} {word}", size) <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _encode(frames: Sequence[Frame], theme: Theme, caption: str, names: Sequence[str]) -> bytes:
    """Frame by frame, because Pillow's `save_all` would hold every picture in memory at once."""
    pace = min(_SLOWEST_MS, max(_QUICKEST_MS, _LENGTH_MS // len(frames)))
    file = io.BytesIO()
    shown = None
    for index, picture in enumerate(_pictures(frames, theme, caption, names)):
        duration = _LAST_MS if index == len(frames) - 1 else pace if index else _FIRST_MS
        indices = Image.frombytes("L", picture.size, picture.tobytes())
        if shown is None:
            picture.putpalette(palette_of(theme).entries.ljust(768, b"\0"))
            header, _ = GifImagePlugin.getheader(picture, info={"loop": 0, "optimize": False})
            file.writelines(header)
            change, corner = indices, (0, 0)
        else:
            change, corner = _change(shown, indices)
        blocks = GifImagePlugin.getdata(
            change, corner, duration=duration, transparency=SPARE_INDEX, disposal=1
        )
        file.writelines(blocks)
        blocks.clear()  # Pillow holds this list in a reference cycle
        shown = indices
    file.write(b";")
    return file.getvalue()


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The part of a frame that differs, transparent wherever it does not, and its corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    change = after.crop(box)
    change.paste(SPARE_INDEX, mask=difference.crop(box).point([255] + [0] * 255, "1"))
    return change, box[:2]
