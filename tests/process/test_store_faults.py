import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.playing import Drawer, hurry, start_match


async def goes_on_after(discord, store, player, match):
    await player.draw().finished()
    assert player.shown == await player.stored(store) == 1
    await hurry(store, match)
    await discord.until(lambda: "(automatic)" in match.text)


async def test_a_locked_database_gets_a_clear_message(discord, bot, store, tmp_path):
    player = await Drawer(discord, discord.channel()).start()
    match, *_ = await start_match(discord, player.channel)
    with closing(sqlite3.connect(tmp_path / "solitaire.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        notice = (await player.draw().finished()).reply
    assert notice.ephemeral and "can't reach my saved games" in notice.text
    assert "database is locked" in bot.log
    await goes_on_after(discord, store, player, match)


@pytest.mark.skipif(not psutil.LINUX, reason="sets the file size limit of another process")
async def test_a_full_disk_gets_a_clear_message(discord, bot, store, tmp_path):
    player = await Drawer(discord, discord.channel()).start()
    match, *_ = await start_match(discord, player.channel)
    process = psutil.Process(bot.pid)
    _, no_limit = process.rlimit(psutil.RLIMIT_FSIZE)
    # The log is smaller than this, and the database's journal can't grow.
    process.rlimit(psutil.RLIMIT_FSIZE, (20_000, no_limit))
    notice = (await player.draw().finished()).reply
    assert "can't reach my saved games" in notice.text and player.shown == 0
    process.rlimit(psutil.RLIMIT_FSIZE, (no_limit, no_limit))
    await goes_on_after(discord, store, player, match)


async def test_dead_workers_are_replaced(discord, bot):
    player = await Drawer(discord, discord.channel()).start()
    for worker in bot.workers():
        worker.kill()
    await discord.click(player.user, player.board, player.board.button("Hint")).finished()
    assert "💡" in player.board.text


async def test_with_frozen_workers_a_tap_gets_its_board_and_they_are_replaced(discord, bot):
    player = await Drawer(discord, discord.channel()).start()
    frozen = bot.workers()[0]
    frozen.suspend()
    player.draw()
    await discord.until(lambda: player.shown == 1, within=10)
    await discord.until(lambda: frozen not in bot.workers())
    await player.draw().finished()
    assert player.shown == 2 and "Starting new workers" in bot.log
