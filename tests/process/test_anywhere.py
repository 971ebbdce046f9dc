"""Playing where the bot is no member, and its first minute in a server. One process serves all."""

import asyncio
import time

import pytest
import pytest_asyncio
from discord import Permissions

from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.games.displays import display_of
from solitaire.service.matches.clock import MISSES_IN_A_ROW
from solitaire.service.races.entering import race_in, start
from solitaire.service.results.standings import race_rating
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.support.arranging import let_pass
from tests.support.dailies import stock_dailies
from tests.support.playing import game_id_of, start_match, version_of
from tests.support.racing import skip_countdown

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("anywhere")
    url = f"sqlite:///{(folder / 'solitaire.sqlite3').as_posix()}"
    async with LoopbackDiscord() as discord, open_store(url) as store:
        discord.user_installs = True
        await stock_dailies(store, 4, day_of(int(time.time())))
        async with BotProcess(discord, folder) as bot:
            yield discord, bot, Service(store, None)


@pytest.fixture
def discord(running):
    discord, bot, _ = running
    yield discord
    assert discord.violations == [] and "Traceback" not in bot.log
    assert [one.path for one in discord.requests if one.code == 50001] == []


@pytest.fixture
def service(running):
    return running[2]


def foreign_channel(discord):
    return discord.channel(discord.guild(has_bot=False))


def expire_tokens(discord):
    for interaction in discord.interactions.values():
        interaction.expired = True


def labels(message):
    return [button["label"] for button in message.buttons]


async def ask(discord, user, channel, command, **options):
    return (await discord.slash(user, channel, command, **options).finished()).reply


async def tap(discord, user, message, label):
    return await discord.click(user, message, message.button(label)).finished()


async def said(discord, channel, text):
    """The newest message that has this text, once there is one."""
    return await discord.until(
        lambda: next((one for one in reversed(channel.messages) if text in one.text), None)
    )


async def stored(service, board, condition=lambda game: True):
    """The game, once its board's address is stored and the condition holds."""
    game_id = game_id_of(board)
    for _ in range(3000):
        game, display = await service.game(game_id), await display_of(service, game_id)
        if display.address.message_id and condition(game):
            return game
        await asyncio.sleep(0.01)
    raise AssertionError(game.details)


async def test_only_a_servers_own_commands_stay_off_an_account(discord):
    reach = {one["name"]: (one["integration_types"], one["contexts"]) for one in discord.commands}
    own = {name for name, where in reach.items() if where != ([0, 1], [0, 1, 2])}
    assert (
        own == {"setup", "leaderboard", "remove-results", "void-result", "champions", "tournament"}
        and "Challenge to Solitaire" in reach
    )
    assert all(reach[name] == ([0], [0]) for name in own)


async def test_a_match_in_a_group_chat_survives_a_pause_of_20_minutes_and_a_restart(
    discord, service, running
):
    chat, bot = discord.group_chat(), running[1]
    board, first, second = await start_match(discord, chat)
    assert "You forfeit by missing 2 turns in a row" in board.text
    await tap(discord, first, board, "Draw")

    expire_tokens(discord)
    await let_pass(service, (await stored(service, board)).id, 20 * 60)
    reminder = await said(discord, discord.dm(second), "it's your turn")
    assert f"/channels/@me/{chat.id}/{board.id}" in reminder.text
    assert await bot.terminate() == 0 and "Traceback" not in bot.log
    await bot.start()
    assert discord.counts["sync_commands", 200] == 1

    version = version_of(board)
    await tap(discord, second, board, "Draw")
    assert version_of(board) > version and f"{first.name} to play" in board.text
    assert chat.messages == [board]

    expire_tokens(discord)
    question = (await tap(discord, first, board, "Resign")).reply
    await tap(discord, first, question, "Resign")
    result = await said(discord, chat, "head-to-head record")
    assert "Ratings" not in result.text and "Unrated" not in result.text
    server = discord.channel()
    for place in (chat, server):
        record = (await ask(discord, second, place, "stats")).text
        assert f"Against {first.name}: 1 won, 0 lost" in record and "Rating" not in record
    # A stranger does not learn whom they play elsewhere.
    assert "Against" not in (await ask(discord, discord.user(), server, "stats", player=first)).text


async def test_a_forfeit_needs_no_warning_and_the_next_tap_shows_it(discord, service):
    channel = foreign_channel(discord)
    board, absent, present = await start_match(discord, channel, pace="live")
    absent.takes_dms = False
    assert "missing 3 turns in a row or 5 in all, warned or not" in board.text

    # With no direct message, the reminder follows the last tap, and goes once it is out of date.
    game = await stored(service, board)
    await let_pass(service, game.id, 61)
    reminder = await said(discord, channel, f"<@{absent.id}>, it's your turn")
    assert f"/channels/{channel.guild.id}/{channel.id}/{board.id}" in reminder.text
    await let_pass(service, game.id, 60)
    await discord.until(lambda: f"{present.name} to play" in board.text and reminder.deleted)

    for _ in range(MISSES_IN_A_ROW["live"] - 1):
        await tap(discord, present, board, "Refresh")
        await tap(discord, present, board, "Draw")
        expire_tokens(discord)
        await let_pass(service, game.id, 120)
        game = await stored(
            service, board, lambda one: one.kind.timer.warned or one.on_turn.id == present.id
        )
    await let_pass(service, game.id, 120)
    await stored(service, board, lambda one: one.status == "over")
    assert "or forfeit" in board.text
    await tap(discord, absent, board, "Refresh")
    assert "Rematch" in labels(board) and f"{present.name}" in board.text.splitlines()[0]
    assert sum(one.code == 50007 for one in discord.requests) == 1


async def test_a_friend_without_the_app_gets_no_direct_message_and_the_board_says_so(
    discord, service
):
    chat, ann, ben = discord.group_chat(), discord.user("Ann"), discord.user("Ben")
    board = await ask(discord, ann, chat, "challenge", opponent=ben)
    await tap(discord, ben, board, "Accept")
    assert "only if we share a server or you add me" in board.text
    assert "integration_type=1" in board.buttons[labels(board).index("Add to my apps")]["url"]
    while "Ben to play" not in board.text:
        await tap(discord, ann, board, "Draw")
    await let_pass(service, (await stored(service, board)).id, 6 * 60)
    await said(discord, chat, f"<@{ben.id}>, it's your turn")
    assert discord.dm(ben).messages == [] and any(one.code == 50278 for one in discord.requests)


async def test_a_challenge_that_discord_would_hide_says_why(discord):
    channel, ann, ben = foreign_channel(discord), discord.user("Ann"), discord.user("Ben")
    ann.permissions &= ~Permissions(use_external_apps=True).value
    answer = await ask(discord, ann, channel, "challenge", opponent=ben)
    assert "Nobody else can see a challenge here" in answer.text and channel.messages == [answer]

    # Their own private copy does not take the board from the other player.
    board = (await discord.user_menu(ben, channel, "Challenge to Solitaire", ann).finished()).reply
    assert f"<@{ann.id}>" in board.text and not board.ephemeral
    await tap(discord, ann, board, "Accept")
    copy = await ask(discord, ann, channel, "board")
    await tap(discord, ann, copy, "Resign")
    assert copy.ephemeral and not board.deleted

    # Here nothing tells beforehand. The challenge is taken back, and so holds up no other.
    muted = discord.user("Mo")
    muted.permissions &= ~Permissions(send_messages=True).value
    await ask(discord, muted, elsewhere := foreign_channel(discord), "challenge", opponent=ben)
    await said(discord, elsewhere, "Nobody else can see a challenge here")
    call = await ask(discord, muted, discord.group_chat(), "challenge", opponent=ben)
    assert "Accept" in labels(call)


async def test_a_start_at_the_table_pings_a_group_chat_too(discord, service):
    chat, ann, ben = discord.group_chat(), discord.user("Ann"), discord.user("Ben")
    card = await ask(discord, ann, chat, "race", style="simultaneous")
    await tap(discord, ben, card, "Join")
    await start(service, ann.id, (await race_in(service, chat.id)).id, "table")
    await said(discord, chat, f"<@{ben.id}>: the race is on")


async def test_a_race_in_a_group_chat_goes_on_by_taps_alone(discord, service):
    chat, ann, ben = discord.group_chat(), discord.user("Ann"), discord.user("Ben")
    card = await ask(discord, ann, chat, "race", style="simultaneous")
    await tap(discord, ben, card, "Join")
    await tap(discord, ann, card, "Start")
    anns = await discord.until(lambda: next((one for one in chat.messages if one.ephemeral), None))
    expire_tokens(discord)
    mine = await tap(discord, ben, card, "My board")
    bens = await discord.until(lambda: mine.followups and mine.reply)
    edits, race = card.edits, await race_in(service, chat.id)
    await skip_countdown(service, race.id)
    await discord.until(lambda: "Draw" in str(labels(bens)) and card.edits > edits)
    await tap(discord, ann, anns, "Refresh")

    expire_tokens(discord)
    await tap(discord, ann, (await tap(discord, ann, anns, "Resign")).reply, "Resign")
    for _ in range(3000):
        if await race_in(service, chat.id) is None:
            break
        await asyncio.sleep(0.01)
    await tap(discord, ben, card, "Refresh")
    assert labels(card) == ["Again"] and "rating" not in card.text
    assert await race_rating(service, race.address.guild_id, ben.id) is None


async def test_a_daily_is_played_in_a_server_without_the_bot_but_nothing_of_a_servers(discord):
    channel, ann = foreign_channel(discord), discord.user("Ann", manage_guild=True)
    page = await ask(discord, ann, channel, "help")
    assert labels(page) == [
        "Challenge",
        "Daily",
        "Race",
        "Guided match",
        "How to move",
        "Add to my apps",
    ]
    assert "/setup" not in page.text and "/leaderboard" not in page.text
    board = (await tap(discord, ann, page, "Daily")).reply
    await tap(discord, ann, board, "Draw")
    await tap(discord, ann, (await tap(discord, ann, board, "Resign")).reply, "Resign")
    result = await discord.until(
        lambda: next((m for m in channel.messages if "Share" in labels(m)), None)
    )
    shared = (await tap(discord, ann, result, "Share")).reply
    assert result.ephemeral and not shared.ephemeral and labels(shared) == ["Play it too"]
    friend = await discord.click(discord.user(), shared, "remind:on").finished()
    await discord.until(lambda: labels(friend.reply) == ["Add to my apps"])
    for command in ("setup", "leaderboard"):
        assert (
            "only in a server that I have been added to"
            in (await ask(discord, ann, channel, command)).text
        )


async def test_a_match_keeps_its_board_when_the_bot_is_removed(discord, service):
    channel = discord.channel()
    board, first, second = await start_match(discord, channel)
    await stored(service, board)
    discord.remove_bot(channel.guild)
    await tap(discord, first, board, "Draw")
    await let_pass(service, game_id_of(board), 61)
    await said(discord, discord.dm(second), "it's your turn")
    assert channel.messages == [board] and "Refresh" in labels(board)


async def test_the_hello_comes_once_where_it_may_and_its_buttons_start_things(discord):
    guild = discord.guild(has_bot=False)
    guild.system_channel, general = discord.channel(guild, "welcome"), discord.channel(guild)
    discord.set_permissions(guild.system_channel, send_messages=False)
    discord.add_bot(guild)
    hello = await said(discord, general, "Hello")
    discord.add_bot(guild)
    assert labels(hello) == ["Challenge", "Daily", "Race", "Set up"]

    ann, ben = discord.user("Ann", manage_guild=True), discord.user("*Ben*")
    assert "Manage Server" in (await tap(discord, ben, hello, "Set up")).reply.text
    question = (await tap(discord, ann, hello, "Set up")).reply
    plan = (await tap(discord, ann, question, "Post them here")).reply
    assert f"<#{general.id}>" in plan.text

    question = (await tap(discord, ann, hello, "Challenge")).reply
    call = (await discord.pick(ann, question, "challenge-person", ben).finished()).reply
    assert f"<@{ben.id}>" in call.text and "Live" in call.text and not call.ephemeral
    await tap(discord, ben, call, "Decline")
    assert r"\*Ben\*" in call.text
    question = (await tap(discord, ben, hello, "Challenge")).reply
    assert "to play" in (await tap(discord, ben, question, "Computer: easy")).reply.text
    assert "Join" in labels((await tap(discord, ben, hello, "Race")).reply)
    assert [one for one in general.messages if "Hello" in one.text] == [hello]
    assert guild.system_channel.messages == [] and not any(
        one.code == 50013 for one in discord.requests
    )
