"""How many interactions a whole game takes, through the real bot under simcord.

A daily is won along its proof, each time by the control on the message that gets furthest along
it. A match is played by two simple players. The command that starts a game is counted.
"""

import argparse
import asyncio
import tempfile
from datetime import timedelta
from statistics import median

from bot.host.workers import Workers
from solitaire.service.dailies.deals import daily_deal
from solitaire.service.instants import DAY
from tests.support.club import Club, open_club
from tests.support.dailies import MONDAY
from tests.support.tapping import follow_line, play_simply


async def daily(club: Club, number: int) -> tuple[int, int]:
    """Interactions, and the ordinary moves that they stood for."""
    async with club.store.write() as tables:
        await tables.installation.put("daily secret", "00" * 32)
    await club.wait(number * DAY)
    proof = (await daily_deal(club.service, "double", MONDAY + timedelta(number))).proof
    game = await follow_line(club.alice, await club.alice.slash("daily"), proof)
    assert game.position.result
    return club.alice.taps, game.details.line.length


async def match(club: Club, number: int, *settings: str) -> tuple[int, int]:
    for player in (club.alice, club.bob):
        await player.prefer(*settings)
        player.taps = 0
    game = await play_simply(club, await club.match(number + 1))
    return club.alice.taps + club.bob.taps, game.details.line.length


async def main(games: int) -> None:
    kinds = {
        "`double` daily, won": daily,
        "match, turns ended for the players": match,
        "match, every turn ended by a tap": lambda club, n: match(club, n, "I end my turn myself"),
    }
    print("| game | interactions: median | range | moves and draws: median |\n|---|---|---|---|")
    with Workers() as workers:
        for name, play in kinds.items():
            counts = []
            for number in range(games):
                with tempfile.TemporaryDirectory() as folder:
                    async with open_club(f"sqlite:///{folder}/taps.db", workers) as club:
                        counts.append(await play(club, number))
            taps, moves = zip(*counts, strict=True)
            print(f"| {name} | {median(taps)} | {min(taps)}–{max(taps)} | {median(moves)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=21, help="of each kind")
    asyncio.run(main(parser.parse_args().games))
