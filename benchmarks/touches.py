"""Wins games at the live table in Chromium, and counts the touches that their card moves take."""

import argparse
import asyncio
import math
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import count

from solitaire.rules.deals import Deal, numbered_deal
from solitaire.rules.moves import DRAW, FOUNDATION, Move, pile_code
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.dailies.attempts import open_daily
from solitaire.service.dailies.calendar import day_of
from solitaire.service.dailies.model import DailyDeal
from solitaire.service.games.steps import Step
from solitaire.service.players.model import Player
from solitaire.service.players.preferences import set_preferences
from solitaire.solver.advice.dealer import check_daily, make_daily
from solitaire.solver.search.solving import solve
from tests.support.dailies import MONDAY
from tests.support.demo import DESKTOP, PHONE
from tests.support.service import ANN, request
from tests.support.sitting import Room, own_room
from tests.support.table_page import TablePage

Point = tuple[float, float]

_APART = 0.45  # seconds between two taps on one card that are no double tap
_SHOWING = """([pile, count, top]) => {
    const place = top ? `[data-card="${top}"]:last-child` : "";
    const piles = [...document.querySelectorAll(`[data-pile="${pile}"]`)];
    const own = top ? piles.findLast(one => one.querySelector(place)) : piles[0];
    const [card = own, next] = [...own.querySelectorAll(".card")].slice(-count);
    const [a, b] = [card, next ?? card].map(one => one.getBoundingClientRect());
    return [a.x + (b.x - a.x || a.width) / 2, a.y + (b.y - a.y || a.height) / 2];
}"""


class Hand:
    """Plays by `way`: "two taps", "one tap" or "mouse", which drags."""

    def __init__(self, table: TablePage, way: str) -> None:
        self._table, self._way = table, way
        self._last: tuple[Point, float] = (0, 0), 0
        self.touches = 0

    async def play(self, move: Move) -> None:
        if move == DRAW:
            await self._touch(await self._point("d"))
        else:
            top = move.card.code if move.source == FOUNDATION else ""
            await self._move(await self._point(pile_code(move.source), move.length, top), move)
        await self._table.settled()

    async def _move(self, start: Point, move: Move) -> None:
        page = self._table.page
        if self._way == "mouse":
            await page.mouse.move(*start)
            await page.mouse.down()
            await page.mouse.move(*await self._point(pile_code(move.target)), steps=2)
            await page.mouse.up()
            self.touches += 1
            return
        await self._tap_card(start)
        if await page.locator(".picked").count():
            await self._tap_card(await self._point(pile_code(move.target)))

    async def _tap_card(self, point: Point) -> None:
        where, when = self._last
        if math.dist(point, where) < 40:
            await asyncio.sleep(when + _APART - time.monotonic())
        await self._touch(point)
        self._last = point, time.monotonic()
        self.touches += 1

    async def _touch(self, point: Point) -> None:
        page = self._table.page
        await (page.mouse.click(*point) if self._way == "mouse" else page.touchscreen.tap(*point))

    async def _point(self, pile: str, depth: int = 1, top: str = "") -> Point:
        x, y = await self._table.page.evaluate(_SHOWING, [pile, depth, top])
        return x, y


def _chosen(deal: Deal, line: Sequence[Move]) -> Iterator[tuple[Move, object]]:
    """Without the moves that follow by themselves, and each with where it leads."""
    step = Step(deal.start(), autoplay=True).make(())
    while not step.position.result:
        move = line[len(step.played)]
        yield move, step.make([move]).position


async def _win(room: Room, player: Player, game: int, line: Sequence[Move], way: str) -> int:
    table = await room.sit(game, player, DESKTOP if way == "mouse" else PHONE)
    await table.tap_at((1, 1))  # waits until the page takes taps
    hand = Hand(table, way)
    for move, position in _chosen((await room.service.game(game)).deal, line):
        await hand.play(move)
        if await room.position(game) != position:
            # One tap chose another place. That costs the undo, and then a drag.
            assert way == "one tap", (way, str(move))
            await table.press("Undo")
            await table.settled()
            await table.play(str(move))
            hand.touches += 2
            assert await room.position(game) == position, str(move)
    await table.page.get_by_role("heading", name="Solved!").wait_for()
    assert not table.errors, table.errors
    await table.page.close()
    return hand.touches


async def dailies(days: int) -> None:
    print("| Klondike daily | tap, then tap | one tap | share |\n|---|---|---|---|")
    for day in (MONDAY + timedelta(ahead) for ahead in range(0, 3 * days, 3)):
        daily, touches = make_daily("klondike", day, b"benchmark"), []
        async with own_room() as room:
            today = day_of(room.service.now())
            async with room.service.store.write() as tables:
                await tables.dailies.add(DailyDeal(today, *daily))
            for player, way in ((Player(1, "Ann"), "two taps"), (Player(2, "Ben"), "one tap")):
                await set_preferences(room.service, player.id, one_tap=way == "one tap")
                game = await open_daily(room.service, request(player), "klondike", today)
                touches.append(await _win(room, player, game, daily.proof, way))
        print(f"| {daily.grade} | {touches[0]} | {touches[1]} | {touches[1] / touches[0]:.0%} |")


async def games(keys: Sequence[str]) -> None:
    print("| game | deal | touches by one tap | drags by mouse |\n|---|---|---|---|")
    async with own_room() as room:
        await set_preferences(room.service, ANN.id, one_tap=True)
        for key in keys:
            for number in count(1):
                deal = numbered_deal(SOLO_VARIANTS[key], number)
                if check_daily(deal, line := solve(deal.start(), nodes=7000).moves):
                    break
            touches = [
                await _win(room, ANN, await room.solo(key, number=number, autoplay=True), line, way)
                for way in ("one tap", "mouse")
            ]
            print(f"| {key} | {number} | {touches[0]} | {touches[1]} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("dailies", "games"))
    parser.add_argument("--days", type=int, default=3, help="how many dailies")
    parser.add_argument("--game", action="append", choices=SOLO_VARIANTS, help="(default: all)")
    given = parser.parse_args()
    is_daily = given.what == "dailies"
    asyncio.run(dailies(given.days) if is_daily else games(given.game or list(SOLO_VARIANTS)))
