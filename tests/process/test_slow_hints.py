"""Hints in real time, with the search held up by stopping its worker."""

from contextlib import suppress

import psutil
import pytest

from tests.support.playing import Drawer


@pytest.fixture
async def player(discord, bot):
    return await Drawer(discord, discord.channel()).start(game="klondike")


def search_workers(bot):
    return bot.workers()[1:]


async def stalled_hint(discord, bot, player):
    (worker,) = search_workers(bot)
    worker.suspend()
    await discord.click(player.user, player.board, player.board.button("Hint"))
    assert "Thinking…" in player.board.text
    return worker


async def test_the_board_says_that_a_slow_hint_is_on_its_way(discord, bot, player):
    worker = await stalled_hint(discord, bot, player)
    worker.resume()
    await discord.until(lambda: "Thinking…" not in player.board.text)
    assert "💡" in player.board.text


async def test_a_slow_hint_that_fails_leaves_the_board_as_it_was(discord, bot, player):
    before = player.board.text
    await stalled_hint(discord, bot, player)

    def has_given_up():
        for worker in search_workers(bot):
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        return player.board.text == before

    await discord.until(has_given_up)
