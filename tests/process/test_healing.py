"""Rate limits, refusals and outages that only a real connection shows."""

import asyncio
import socket

import aiohttp
import pytest

from solitaire.service.context import Service
from tests.loopback.process import BotProcess
from tests.support.arranging import run_down_clock
from tests.support.playing import Drawer, game_id_of, hurry, noted, start_match, version_of


@pytest.fixture
async def impatient(discord, store, tmp_path):
    """Gives the function that waits until `/health` lists these as stuck."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    target = "tests.loopback.impatient:main"
    async with (
        BotProcess(discord, tmp_path, {"HEALTH_PORT": port}, target=target) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def stuck(*parts):
            async with asyncio.timeout(20):
                while True:
                    answer = await http.get("/health")
                    if (await answer.json())["stuck"] == list(parts):
                        return answer.status
                    await asyncio.sleep(0.05)

        yield stuck
    assert "Traceback" not in bot.log


def expire_tokens(discord):
    for interaction in discord.interactions.values():
        interaction.expired = True


def pings(channel):
    return [one for one in channel.messages if "it's your turn" in one.text]


async def test_a_long_global_limit_fails_health_and_ends_with_one_reminder(
    discord, store, impatient
):
    board, *_ = await start_match(discord, discord.channel())
    expire_tokens(discord)
    discord.fail("send", 429, retry_after=5, is_global=True)
    await hurry(store, board, ping_only=True)
    assert await impatient("delivery") == 503
    assert await impatient() == 200
    other, *_ = await start_match(discord, discord.channel())
    await hurry(store, other, ping_only=True)
    await discord.until(lambda: pings(other.channel))
    assert len(pings(board.channel)) == 1


async def test_a_long_global_limit_does_not_end_the_daily_cards(discord, impatient):
    admin, first, second = discord.user(manage_guild=True), discord.channel(), discord.channel()
    limit = discord.fail("send", 429, retry_after=2, is_global=True)
    await discord.slash(admin, first, "setup", games="double").finished()
    await discord.until(lambda: limit.hits)
    await discord.slash(admin, second, "setup", games="double").finished()
    await discord.until(
        lambda: all("It can be won" in c.messages[-1].text for c in (first, second))
    )


async def test_requests_that_get_through_late_leave_nothing_out_of_date(discord, store, impatient):
    for route, ping_only in (("edit", False), ("send", True)):
        board, *players = await start_match(discord, discord.channel())
        expire_tokens(discord)
        slow = discord.delay(route, 2)
        await hurry(store, board, ping_only=ping_only)
        await discord.until(lambda slow=slow: slow.hits)
        done = discord.counts[route, 200]
        newest = version_of(board) + (1 if ping_only else 2)
        draw = f"g:{game_id_of(board)}:{newest - 1}:draw"
        await discord.click(players[0 if ping_only else 1], board, draw).finished()
        await discord.until(lambda route=route, done=done: discord.counts[route, 200] > done)
        await discord.until(lambda b=board, n=newest: version_of(b) == n and not pings(b.channel))


async def test_too_many_edits_get_a_new_board_at_once(discord, bot, store):
    board, first, _ = await start_match(discord, channel := discord.channel())
    for route in ("edit", "webhook_edit"):
        discord.fail(route, 30046, times=None, retry_after=3)
    await hurry(store, board, ping_only=True)
    await discord.until(lambda: pings(channel) and board.deleted, within=8)
    assert discord.counts["edit", 429] == 1
    board = channel.messages[0]
    discord.fail("callback", 30046, retry_after=3)
    moved = await discord.click(first, board, board.button("Draw")).finished()
    assert version_of(moved.reply) == version_of(board) + 1


@pytest.mark.parametrize("error", [400001, 50035])
async def test_refused_pictures_give_text(discord, bot, store, error):
    old, (board, *_) = (
        Drawer(discord, discord.channel()),
        await start_match(discord, discord.channel()),
    )
    await old.start()
    hidden = await Drawer(discord, discord.channel()).start(private=True)
    refusals = discord.fail("*", error, times=None, files_only=True)

    for _ in range(3):
        await old.draw().finished()
    assert old.shown == 3 and "Foundations:" in old.board.text and not old.board.attachments
    assert refusals.hits == 1

    await hurry(store, board)
    await discord.until(lambda: "(automatic)" in board.text and "Foundations:" in board.text)
    async with store.write() as tables:
        await tables.displays.outdate(hidden.game_id, 0)
    await discord.until(lambda: "Foundations:" in hidden.board.text)

    async def answer(command, **options):
        admin = discord.user(manage_guild=True)
        return (await discord.slash(admin, discord.channel(), command, **options).finished()).reply

    assert "Foundations:" in (await answer("play", deal="1")).text
    assert "Foundations:" in (await answer("daily")).text
    assert "refused the picture" in (await answer("rules")).text
    download = discord.click(discord.user(), await answer("privacy"), "my-data")
    assert "can't send files" in (await download.finished()).reply.text
    channel = (await answer("setup", games="double")).channel
    await discord.until(lambda: "It can be won" in channel.messages[-1].text)


async def test_a_match_that_is_out_of_reach_moves_to_where_board_is_run(discord, bot):
    async def board_in(channel, player):
        return (await discord.slash(player, channel, "board").finished()).reply

    for lose in (
        lambda thread: discord.archive(thread, locked=True),
        lambda thread: discord.set_permissions(thread, view_channel=False),
        discord.delete_channel,
    ):
        thread = discord.thread(channel := discord.channel())
        _, first, second = await start_match(discord, thread)
        discord.archive(thread)
        assert "stays there" in (await board_in(channel, second)).text
        lose(thread)
        assert "stays there" in (await board_in(discord.channel(), second)).text
        board = await board_in(channel, second)
        before = version_of(board)
        await discord.click(first, board, board.button("Draw")).finished()
        assert not board.ephemeral and version_of(board) == before + 1


async def test_no_turn_is_missed_during_a_servers_outage_even_across_a_restart(discord, bot, store):
    board, *_ = await start_match(discord, discord.channel())
    await noted(store, board)
    discord.set_outage(board.channel.guild)
    await bot.logged("has an outage")
    for restart in (False, True):
        if restart:
            await bot.terminate()
            await bot.start()
        sound, *_ = await start_match(discord, discord.channel())
        await run_down_clock(Service(store, None), game_id_of(board))
        await hurry(store, sound)
        await discord.until(lambda sound=sound: "(automatic)" in sound.text)
        async with store.read() as tables:
            assert (await tables.games.get(game_id_of(board))).version == version_of(board)
    discord.set_outage(board.channel.guild, False)
    await discord.until(lambda: "(automatic)" in board.text)


async def test_a_thread_in_a_direct_message_is_not_blamed_on_permissions(discord, bot):
    user = discord.user()
    call = discord.slash(user, discord.dm(user), "challenge", level="easy", thread=True)
    await discord.until(lambda: call.reply and "text channels have threads" in call.reply.text)
    assert not any(one.route == "start_thread" for one in discord.requests)
