"""How long a board takes to draw and encode, against the plain way of doing it.

    python -m benchmarks.drawing [boards | crowd | replay]

`boards`: the plain way gets every help short of a palette: the same layout code, the same sprites,
already converted to RGB. It pastes them on an RGB image and saves that as a default PNG.
"In play" is a board that follows the one before it in a game, as in the bot: the bands that the
move left alone are not drawn again. "From scratch" is the same board with no band kept.

`crowd`: 504 games in all themes take turns, for the time of a board and the memory of the caches.

`replay`: the longest game that the bot allows, in a process of its own.

The last two read the memory of a process from Linux's /proc.
"""

import argparse
import io
import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple

from PIL import Image

from render.art.palette import Sprite, palette_of
from render.art.theme import PLAIN, THEMES
from render.board import draw_board, lay_table, warm
from render.pictures.replay import draw_replay
from render.table.marks import Marks
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import FOUNDATION, Move
from solitaire.rules.play import play
from solitaire.rules.records import Record
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.rules.view import View
from solitaire.service.limits import MOVES_IN_A_GAME
from tests.support.boards import boards_of, casual_game, with_longest_column

DEALS = (1, 2, 3)
EVERY = 3  # of a game's boards, one in this many is measured
CROWD_DEALS, CROWD_ROUNDS = range(1, 10), 20


class Sample(NamedTuple):
    in_play_ms: float  # includes building any sprite that `warm` does not
    scratch_ms: float
    size: int
    plain_ms: float
    plain_size: int


@cache
def _in_rgb(sprite: Sprite) -> tuple[Image.Image, Image.Image | None]:
    """The sprite in one piece, and its mask unless it is solid."""
    size = sprite.width, sprite.height
    image, mask = Image.new("L", size), Image.new("1", size, 255)
    for top, bottom, pixels, holes in sprite.slices:
        image.im.paste(pixels, (0, top, sprite.width, bottom))
        if holes is not None:
            mask.im.paste(holes, (0, top, sprite.width, bottom))
    image.putpalette(palette_of(PLAIN).entries)
    return image.convert("RGB"), mask if any(s.mask is not None for s in sprite.slices) else None


def draw_plainly(view: View, marks: Marks) -> bytes:
    scene = lay_table(view, marks, PLAIN).scene

    def colour(index: int) -> tuple[int, ...]:
        return tuple(scene.entries[3 * index : 3 * index + 3])

    image = Image.new("RGB", (scene.width, scene.height), colour(scene.felt))
    for paint, left, top, right, bottom in scene.layers:
        if isinstance(paint, Sprite):
            pixels, mask = _in_rgb(paint)
            image.paste(pixels, (left, top, right, bottom), mask)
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
    in_play = partial(draw_board, game_id=1)
    for index in range(0, len(boards), EVERY):
        if index:
            in_play(*boards[index - 1])
        in_play_ms, size = _timed(in_play, *boards[index])
        _convert_sprites(*boards[index])
        plain_ms, plain_size = _timed(draw_plainly, *boards[index])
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


def compare_boards() -> None:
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


def _megabytes(field: str) -> float:
    """Of this process: VmRSS is its resident memory, and VmHWM the peak of that."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def draw_for_a_crowd() -> None:
    """Each game is at another stage in each theme, and every tenth board has a hint."""
    tables = []
    for variant, deal in product(VARIANTS.values(), CROWD_DEALS):
        record = casual_game(variant, deal)
        boards = [
            (view, marks._replace(hint=None if number % 10 else move))
            for number, ((view, marks), move) in enumerate(
                zip(boards_of(record), record.moves, strict=False)
            )
        ]
        tables += [(boards, n * len(boards) // len(THEMES), one) for n, one in enumerate(THEMES)]
    before, times, largest = _megabytes("VmRSS"), [], 0
    for theme in THEMES:
        warm(theme)
    for turn, (game_id, (boards, first, theme)) in product(range(CROWD_ROUNDS), enumerate(tables)):
        start = time.process_time()
        png = draw_board(*boards[(first + turn) % len(boards)], theme, game_id)
        largest = max(largest, len(png))
        times.append((time.process_time() - start) * 1000)
    print(f"{len(tables)} games in turn, {len(times)} boards, the largest {largest:,} bytes")
    print(f"CPU ms: median {median(times):.2f}, mean {mean(times):.2f}", end=", ")
    print(f"p95 {quantiles(times, n=20)[-1]:.2f}")
    print(f"The process grew by {_megabytes('VmRSS') - before:.1f} MB")


def _aimless_game(variant: Variant) -> Record:
    """Random moves that seldom go home, so that the table stays full and frames differ widely."""
    chance, deal = random.Random(1), numbered_deal(variant, 1)
    position = deal.start()
    moves: list[Move] = []
    while len(moves) < MOVES_IN_A_GAME and (legal := legal_moves(position)):
        moves.append(chance.choice([move for move in legal if move.target != FOUNDATION] or legal))
        position = play(position, moves[-1])
    return Record(deal, tuple(moves))


def _replayed(record: Record) -> tuple[int, float, float]:
    start = time.process_time()
    size = len(draw_replay(record))
    return size, time.process_time() - start, _megabytes("VmHWM")


def replay_longest_games() -> None:
    print(f"{'game':15}  moves     MB  CPU s  peak MB")
    for key, variant in VARIANTS.items():
        record = _aimless_game(variant)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
            size, seconds, peak = worker.submit(_replayed, record).result()
        print(f"{key:15}{len(record.moves):7}{size / 1e6:7.2f}{seconds:7.1f}{peak:9.0f}")


def main() -> None:
    parts = {"boards": compare_boards, "crowd": draw_for_a_crowd, "replay": replay_longest_games}
    parser = argparse.ArgumentParser(description="Measure the drawing of boards and replays.")
    parser.add_argument("part", nargs="?", choices=parts, default="boards")
    parts[parser.parse_args().part]()


if __name__ == "__main__":
    main()
