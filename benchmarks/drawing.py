"""How long a board takes to draw and encode, against the plain way of doing it.

    python -m benchmarks.drawing

The plain way gets every help short of a palette: the same layout code, the same sprites, already
converted to RGB. It pastes them on an RGB image and saves that as a default PNG.

"In play" is a board that follows the one before it in a game, as in the bot: the bands that the
move left alone are not drawn again. "From scratch" is the same board with no band kept.
"""

import io
import time
from collections.abc import Callable, Iterator
from functools import cache
from statistics import median, quantiles
from typing import NamedTuple

from PIL import Image

from benchmarks.sheet import boards_of, casual_game, with_longest_column
from render.board import draw_board, lay_table, warm
from render.marks import Marks
from render.palette import Sprite, palette_of
from render.scene import forget_bands
from render.theme import PLAIN
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import View

DEALS = (1, 2, 3)
EVERY = 3  # of a game's boards, one in this many is measured


class Sample(NamedTuple):
    in_play_ms: float  # includes building any sprite that `warm` does not
    scratch_ms: float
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

    image = Image.new("RGB", (scene.width, scene.height), colour(scene.felt))
    for paint, left, top, right, bottom in scene.layers:
        if isinstance(paint, Sprite):
            image.paste(_in_rgb(paint), (left, top, right, bottom), paint.mask)
        else:
            image.paste(colour(paint), (left, top, right, bottom))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _timed(draw: Callable[[View, Marks], bytes], view: View, marks: Marks) -> tuple[float, int]:
    start = time.process_time()
    size = len(draw(view, marks))
    return (time.process_time() - start) * 1000, size


def _measure(boards: list[tuple[View, Marks]]) -> Iterator[Sample]:
    """The three take turns on each board, so that a busy machine slows them alike."""
    for index in range(0, len(boards), EVERY):
        forget_bands()
        if index:
            draw_board(*boards[index - 1])
        in_play_ms, size = _timed(draw_board, *boards[index])
        _convert_sprites(*boards[index])
        plain_ms, plain_size = _timed(draw_plainly, *boards[index])
        forget_bands()
        yield Sample(in_play_ms, _timed(draw_board, *boards[index])[0], size, plain_ms, plain_size)


def _convert_sprites(view: View, marks: Marks) -> None:
    for paint, *_ in lay_table(view, marks, PLAIN).scene.layers:
        if isinstance(paint, Sprite):
            _in_rgb(paint)


def _report(name: str, samples: list[Sample]) -> None:
    in_play, scratch, sizes, plain, plain_sizes = zip(*samples, strict=True)
    row = f"{name:15}{len(samples):7}{median(plain):7.1f}{median(plain_sizes) / 1000:6.1f}"
    for times in (in_play, scratch):
        row += (
            f"{median(times):8.2f}{quantiles(times, n=20)[-1]:6.2f}{sum(plain) / sum(times):6.1f}"
        )
    print(f"{row}{median(sizes) / 1000:8.1f}{max(sizes) / 1000:6.1f}")


def main() -> None:
    start = time.process_time()
    warm()
    print(f"Building a theme's sprites: {time.process_time() - start:.2f} s")
    print("Times are CPU time and, like sizes, medians. A ratio is that of the total times.\n")
    print(f"{'plain':>35}{'in play':>20}{'from scratch':>20}{'size':>14}")
    print(f"{'game':15} boards     ms    kB{'      ms   p95 ratio' * 2}      kB   max")
    everything = []
    for key, variant in VARIANTS.items():
        games = [boards_of(casual_game(variant, deal)) for deal in DEALS]
        games.append([(with_longest_column(variant), Marks())])
        samples = [sample for boards in games for sample in _measure(boards)]
        _report(key, samples)
        everything += samples
    _report("all", everything)


if __name__ == "__main__":
    main()
