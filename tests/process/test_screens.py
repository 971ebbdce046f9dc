"""One game on several screens, and boards that catch up by themselves."""

import asyncio
import sys
import time

from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.games.views import view
from tests.loopback.process import ROOT, BotProcess
from tests.support.playing import Drawer, game_id_of, noted, start_match, version_of
from tests.support.service import draw

WATCHER = """
import asyncio, sys
from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.games.views import watch

async def main(url, game_id):
    async with open_store(url) as store:
        async for view in watch(Service(store, None), None, int(game_id), 0):
            print(view.version, view.position.turn, flush=True)

asyncio.run(main(*sys.argv[1:]))
"""


async def test_a_move_through_the_service_alone_reaches_chat_and_another_process(
    discord, postgres_url, tmp_path
):
    async with (
        BotProcess(discord, tmp_path, {"DATABASE_URL": postgres_url}),
        open_store(postgres_url) as store,
    ):
        board, *_ = await start_match(discord, discord.channel())
        service, game_id = Service(store, None), game_id_of(board)
        watcher = await asyncio.create_subprocess_exec(
            sys.executable, "-c", WATCHER, postgres_url, str(game_id), cwd=ROOT, stdout=-1
        )
        try:
            game = await view(service, None, game_id)
            assert int((await watcher.stdout.readline()).split()[0]) == game.version
            moved = await draw(service, game)
            line = await asyncio.wait_for(watcher.stdout.readline(), 5)
            assert [*map(int, line.split())] == [moved.version, moved.position.turn]
            await discord.until(lambda: version_of(board) == moved.version)
        finally:
            watcher.kill()
            await watcher.wait()


async def test_a_board_follows_a_move_made_outside_chat_even_a_private_one(discord, bot, store):
    service = Service(store, None)
    for private in (False, True):
        player = await Drawer(discord, discord.channel()).start(private=private)
        await draw(service, await view(service, player.user.id, player.game_id))
        await discord.until(lambda player=player: player.shown == 1)


async def test_a_board_follows_quick_moves_without_a_picture_for_each(discord, bot, store):
    service, player = Service(store, None), await Drawer(discord, discord.channel()).start()
    game, began = await view(service, player.user.id, player.game_id), time.monotonic()
    first = game.version
    while player.board.edits < 2:
        game = await draw(service, game)
    await discord.until(lambda: player.shown == game.version - first)
    assert player.board.edits <= 1 + (time.monotonic() - began) / 3 < player.shown


async def test_a_board_that_a_click_has_drawn_is_not_drawn_again(discord, bot, store):
    player = await Drawer(discord, discord.channel()).start()
    for _ in range(40):
        await player.draw().finished()
    await bot.terminate()
    await bot.start()
    service, later = Service(store, None), await Drawer(discord, discord.channel()).start()
    await draw(service, await view(service, later.user.id, later.game_id))
    await discord.until(lambda: later.shown == 1)  # boards are drawn in the order they fall due
    await bot.terminate()
    assert player.board.edits == 40


async def test_a_kill_just_after_the_end_was_committed_leaves_no_running_board(discord, bot, store):
    board, first, _ = await start_match(discord, discord.channel())
    await noted(store, board)
    lost = discord.delay("callback", 60)
    discord.click(first, board, board.button("Resign").replace("resign", "concede"))
    await discord.until(lambda: lost.hits)
    await bot.kill()
    assert "to play" in board.text
    await bot.start()
    await discord.until(lambda: "resigned" in board.text)


async def test_a_match_that_is_ended_while_the_bot_is_down_shows_it_later(discord, bot, store):
    board, *_ = await start_match(discord, discord.channel())
    await bot.terminate()
    service = Service(store, None)
    game = await view(service, None, game_id_of(board))
    await execute(service, game.players[0], game.id, Resign())
    await bot.start()
    await discord.until(lambda: "Ann resigned" in board.text)
