import asyncio
import time

import pytest

from solitaire.service.addresses import Shards
from tests.support.playing import Drawer, hurry, noted, start_match, version_of
from tests.support.waiting import eventually


@pytest.fixture
async def player(discord, bot):
    return await Drawer(discord, discord.channel()).start()


async def test_repeats_and_simultaneous_clicks_count_once(discord, bot, store, player):
    await player.draw().deliver().finished()
    clicks = [player.draw() for _ in range(4)]
    await asyncio.gather(*(click.finished() for click in clicks))
    assert player.shown == await player.stored(store) == 2

    command = await discord.slash(player.user, player.channel, "draw").finished()
    await bot.terminate()
    await bot.start()
    command.deliver()
    await bot.logged("Discord did not take the answer")
    assert await player.stored(store) == 3 and len(player.channel.messages) == 1


async def test_an_answer_that_is_held_up_cannot_cover_a_later_board(discord, store, player):
    slow = discord.delay("callback", 1)
    first = player.draw()
    await discord.until(lambda: slow.hits)
    second = discord.click(player.user, player.board, f"g:{player.game_id}:2:draw")
    await asyncio.gather(first.finished(), second.finished())
    assert player.shown == await player.stored(store) == 2


async def test_two_taps_that_bring_up_the_same_game_leave_one_board(discord, bot):
    user, channel = discord.user(), discord.channel()
    help_ = (await discord.slash(user, channel, "help").finished()).reply
    await discord.click(user, help_, "lesson").finished()
    slow = discord.delay("callback", 1)
    first = discord.click(user, help_, "lesson")
    await discord.until(lambda: slow.hits)
    await asyncio.gather(first.finished(), discord.click(user, help_, "lesson").finished())
    await discord.until(lambda: sum("step 1 of 8" in one.text for one in channel.messages) == 1)


async def test_whatever_becomes_of_an_answer_the_board_ends_up_true(discord, store, player):
    faults = [
        ("callback", 429, {}),
        ("callback", 500, {}),
        ("callback", 502, {"applied": True}),
        ("callback", 503, {}),
        ("callback", 10062, {}),
    ]
    for draws, (route, error, options) in enumerate(faults, 1):
        discord.fail(route, error, **options)
        player.draw()
        await discord.until(lambda draws=draws: player.shown == draws)
        assert await player.stored(store) == draws


@pytest.mark.parametrize("resumable", [True, False])
async def test_play_and_jobs_go_on_after_a_dropped_gateway(discord, bot, store, resumable):
    board, first, _ = await start_match(discord, discord.channel())
    before = version_of(board)
    await discord.drop_gateway(resumable=resumable)
    await bot.logged("RESUMED" if resumable else "session has been invalidated")
    await hurry(store, board)
    await discord.until(lambda: version_of(board) > before)
    assert "not your turn" in (await discord.click(first, board, board.button("Draw"))).reply.text


async def test_a_board_is_redrawn_through_the_channel_once_its_token_has_expired(
    discord, bot, store
):
    board, *_ = await start_match(discord, discord.channel())
    for interaction in discord.interactions.values():
        interaction.expired = True
    discord.fail("edit", 429)
    await hurry(store, board)
    await discord.until(lambda: "(automatic)" in board.text)


async def test_a_token_is_not_used_again_after_a_404(discord, bot, store):
    board, *_ = await start_match(discord, discord.channel())
    unknown = discord.fail("webhook_edit", 10015, times=None)
    for _ in range(2):
        before = version_of(board)
        await hurry(store, board)
        await discord.until(lambda before=before: version_of(board) > before)
    assert unknown.hits == 1


async def test_a_deleted_board_comes_back_with_the_move_made(discord, store, player):
    old = player.board.snapshot()
    discord.delete_message(player.board)
    player.board = (await discord.click(player.user, old, old.button("Draw")).finished()).reply
    assert player.channel.messages == [player.board] and player.shown == 1


async def test_a_board_in_an_archived_thread_goes_on_or_says_why_not(discord, bot, store):
    thread = discord.thread(discord.channel())
    player = await Drawer(discord, thread).start()
    discord.archive(thread)
    player.board = (await player.draw().finished()).reply
    assert player.shown == 1
    discord.archive(thread, locked=True)
    assert "the thread is locked" in (await player.draw().finished()).reply.text
    brought = await discord.slash(player.user, thread.parent, "board").finished()
    assert version_of(brought.reply) - 1 == await player.stored(store)


async def test_channels_that_are_lost_hold_up_no_other_and_are_not_tried_again(discord, bot, store):
    deleted, closed, left, sound = channels = [discord.channel() for _ in range(4)]
    matches = [await start_match(discord, channel) for channel in channels]
    for board, *_ in matches:
        await noted(store, board)
    for interaction in discord.interactions.values():
        interaction.expired = True
    discord.delete_channel(deleted)
    discord.set_permissions(closed, view_channel=False)
    discord.remove_bot(left.guild)
    for board, *_ in matches:
        await hurry(store, board, ping_only=True)
    await discord.until(lambda: "it's your turn" in sound.messages[-1].text)

    async def nothing_is_due():
        async with store.read() as tables:
            return not await tables.displays.due(Shards(), int(time.time()) + 5, 1)

    await eventually(nothing_is_due)
    refused = [one.code for one in discord.requests if one.route == "edit" and one.status != 200]
    assert sorted(refused) == [10003, 50001]  # none goes to the server that it has left

    board, first, _ = matches[1]
    before = version_of(board)
    await discord.click(first, board, board.button("Draw")).finished()
    assert version_of(board) == before + 1


async def test_a_rate_limited_channel_holds_up_no_other(discord, bot, store):
    slow, sound = [(await start_match(discord, discord.channel()))[0] for _ in range(2)]
    limit = discord.fail("webhook_edit", 429, retry_after=600)
    await hurry(store, slow)
    await discord.until(lambda: limit.hits)
    await hurry(store, sound)
    await discord.until(lambda: "(automatic)" in sound.text)
    assert "(automatic)" not in slow.text


async def test_one_players_flood_is_turned_away_and_everyone_is_answered(discord, store, player):
    other = await Drawer(discord, player.channel).start()
    flood = [player.draw() for _ in range(60)]
    await asyncio.gather(other.draw().finished(), *(click.finished() for click in flood))
    assert any("still working" in click.reply.text for click in flood)
    assert other.shown == player.shown == await player.stored(store) == 1


async def test_two_who_accept_at_once_get_a_board_and_an_explanation(discord, bot):
    channel = discord.channel()
    call = (await discord.slash(discord.user(), channel, "challenge").finished()).reply
    clicks = [discord.click(discord.user(), call, call.button("Accept")) for _ in range(2)]
    texts = sorted([(await click.finished()).reply.text for click in clicks], key=len)
    assert "accepted first" in texts[0] and "to play" in texts[1]
