"""How long a board takes to draw and encode, against the plain way of doing it.

    python -m benchmarks.drawing

The plain way gets every help short of a palette: the same layout code, the same sprites, already
converted to RGB. It pastes them on an RGB image and saves that as a default PNG.
"""

import io
import time
from collections.abc import Callable
from functools import cache
from statistics import median, quantiles
from typing import NamedTuple

from PIL import Image

from benchmarks.sheet import boards_of, casual_game, with_longest_column
from render.board import draw_board, lay_table, warm
from render.marks import Marks
from render.palette import Sprite, palette_of
from render.theme import PLAIN
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import View

DEALS = (1, 2, 3)
EVERY = 4  # of a game's boards, one in this many is measured


class Sample(NamedTuple):
    first_ms: float  # may have to build a sprite that `warm` does not
    ms: float
    size: int
    plain_ms: float
    plain_size: int


@cache
def _in_rgb(sprite: Sprite) -> Image.Image:
    image = sprite.image.copy()
    image.putpalette(palette_of(PLAIN).entries)
    return image.convert("RGB")


def draw_plainly(view: View, marks: Marks) -> bytes:
    scene = lay_table(view, marks, PLAIN).scene

    def colour(index: int) -> tuple[int, ...]:
        return tuple(scene.palette.entries[3 * index : 3 * index + 3])

    felt = colour(scene.palette.index(scene.colours.felt))
    image = Image.new("RGB", (scene.width, scene.height), felt)
    for layer, corners in scene.layers:
        if isinstance(layer, Sprite):
            image.paste(_in_rgb(layer), corners, layer.mask)
        else:
            image.paste(colour(layer), corners)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _timed(draw: Callable[[View, Marks], bytes], view: View, marks: Marks) -> tuple[float, int]:
    start = time.process_time()
    size = len(draw(view, marks))
    return (time.process_time() - start) * 1000, size


def _measure(view: View, marks: Marks) -> Sample:
    """The two ways take turns, so that a busy machine slows both."""
    first_ms, _ = _timed(draw_board, view, marks)
    draw_plainly(view, marks)
    return Sample(first_ms, *_timed(draw_board, view, marks), *_timed(draw_plainly, view, marks))


def _report(name: str, samples: list[Sample]) -> None:
    _, ms, sizes, plain_ms, plain_sizes = zip(*samples, strict=True)
    print(
        f"{name:16}{len(samples):7}{median(ms):8.2f}{quantiles(ms, n=20)[-1]:8.2f}"
        f"{median(plain_ms):10.1f}{sum(plain_ms) / sum(ms):7.1f}"
        f"{median(sizes) / 1000:7.1f}{max(sizes) / 1000:8.1f}{median(plain_sizes) / 1000:10.1f}"
    )


def main() -> None:
    start = time.process_time()
    warm()
    print(f"Building a theme's sprites: {time.process_time() - start:.2f} s")
    print("Times are CPU time and, like sizes, medians. The ratio is that of the total times.\n")
    print(f"{'game':16} boards      ms  p95 ms  plain ms  ratio     kB  max kB  plain kB")
    everything = []
    for key, variant in VARIANTS.items():
        boards = [one for deal in DEALS for one in boards_of(casual_game(variant, deal))[::EVERY]]
        boards.append((with_longest_column(variant), Marks()))
        samples = [_measure(*board) for board in boards]
        _report(key, samples)
        everything += samples
    _report("all", everything)
    first = [sample.first_ms for sample in everything]
    print(
        f"\nThe first time a board is drawn: median {median(first):.2f} ms, "
        f"p95 {quantiles(first, n=20)[-1]:.2f} ms"
    )


if __name__ == "__main__":
    main()
