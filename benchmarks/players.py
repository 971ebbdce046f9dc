"""The bot as a process, and players who click at random, for the benchmarks that time it."""

import random
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from data.store import open_store
from solitaire.service.dailies.calendar import day_of
from tests.loopback.interactions import Interaction
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.dailies import stock_dailies

_TAPS_IN_A_GAME = 150
_PLAYING = ("draw", "next", "move", "stock", "home", "follow")


async def stock_store(url: str, folder: str) -> str:
    """Its URL. It has its dailies already, as on any day but a bot's first."""
    url = url or f"sqlite:///{folder}/benchmark.db"
    async with open_store(url) as store:
        await stock_dailies(store, 4, day_of(int(time.time())))
    return url


@asynccontextmanager
async def open_bot(url: str = "") -> AsyncIterator[tuple[LoopbackDiscord, BotProcess]]:
    with tempfile.TemporaryDirectory() as folder:
        url = await stock_store(url, folder)
        async with (
            LoopbackDiscord(check_limits=False, log_size=0) as discord,
            BotProcess(discord, folder, {"DATABASE_URL": url}) as bot,
        ):
            yield discord, bot
        assert "Traceback" not in bot.log, bot.log


class Player:
    """Plays a solo game, the computer, or both seats of a match, and then starts another."""

    def __init__(
        self,
        discord: LoopbackDiscord,
        chance: random.Random,
        game: str = "double",
        hints: float = 0,
        numbered: bool = False,
    ) -> None:
        """With `numbered`, two players of one seed play the very same solo games."""
        self._numbered = numbered
        self._discord, self._chance, self._game, self._hints = discord, chance, game, hints
        self._channel, self._seats = discord.channel(), [discord.user("Ann"), discord.user("Ben")]
        self._board, self._taps_left = None, 0

    async def move(self) -> float:
        """Seconds from a move's click to its answer. Starting a game is not timed."""
        while not self._choices():
            await self.act()
        return (await self.act()).latency

    async def act(self) -> Interaction:
        """The next thing to do, once it has its whole answer."""
        discord, board, (ann, ben) = self._discord, self._board, self._seats
        if choices := self._choices():
            self._taps_left -= 1
            # As a person would, they mostly play what there is to play before they draw.
            plays = [one for one in choices if one.split(":")[3] not in ("draw", "next")]
            choices = plays if plays and self._chance.random() < 0.9 else choices
            hints = [one for one in self._ids() if one.endswith(":hint")]
            choices = hints if hints and self._chance.random() < self._hints else choices
            user = ben if "Ben to play" in board.text else ann
            tap = await discord.click(user, board, self._chance.choice(choices)).finished()
            await discord.until(lambda: "Thinking…" not in board.text)
            return tap
        if accept := [one for one in self._ids() if one.endswith(":accept")]:
            return await discord.click(ben, board, accept[0]).finished()
        if resign := [one for one in self._ids() if one.endswith(":resign")]:
            return await discord.click(
                ann, board, resign[0].replace("resign", "concede")
            ).finished()
        return await self._start()

    async def _start(self) -> Interaction:
        options = {"match": {"opponent": self._seats[1]}, "computer": {"level": "hard"}}
        command = "challenge" if self._game in options else "play"
        values = options.get(self._game, {"game": self._game})
        if self._numbered:
            values["deal"] = str(self._chance.randrange(10**6))
        started = await self._discord.slash(
            self._seats[0], self._channel, command, **values
        ).finished()
        if started.reply.text == "Here it comes.":  # deferred, and the board follows
            await self._discord.until(lambda: started.followups)
        if started.reply.ephemeral:  # refused
            return started
        if self._board:
            self._discord.delete_message(self._board)
        self._board = started.reply
        self._taps_left = self._chance.randint(_TAPS_IN_A_GAME // 2, _TAPS_IN_A_GAME * 3 // 2)
        return started

    def _ids(self) -> list[str]:
        buttons = self._board.buttons if self._board else ()
        return [one["custom_id"] for one in buttons if not one.get("disabled")]

    def _choices(self) -> list[str]:
        ids = [one for one in self._ids() if one.startswith("g:") and self._taps_left]
        return [one for one in ids if one.split(":")[3] in _PLAYING]
