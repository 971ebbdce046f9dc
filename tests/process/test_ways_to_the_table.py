"""From chat to the table that the bot's process serves, by link."""

import socket

import aiohttp
import pytest

from tests.loopback.process import BotProcess
from tests.loopback.table import follow, link_in, post, table_settings
from tests.support.playing import Drawer, game_id_of, start_match


async def tap(discord, user, message, label):
    return await discord.click(user, message, message.button(label)).finished()


def command_names(discord):
    return {command["name"] for command in discord.commands}


async def test_a_private_link_signs_in_once_and_opens_the_game_that_was_meant(
    discord, store, tmp_path
):
    env, channel = table_settings() | {"LOG_LEVEL": "DEBUG"}, discord.channel()
    async with BotProcess(discord, tmp_path, env) as bot:
        match, ann, _ = await start_match(discord, channel)
        solo = (await discord.slash(ann, channel, "play", deal="1").finished()).reply
        offer = (await discord.slash(ann, channel, "table").finished()).reply
        link = link_in(offer)
        assert link.startswith(f"{env['TABLE_URL']}#link=") and len(offer.buttons) == 1
        greeting = await follow(link)
        assert (greeting["name"], greeting["game"]) == (ann.name, str(game_id_of(solo)))
        assert await follow(link) is None

        async def opened_by(user, board):
            offer = (await tap(discord, user, board, "Table")).reply
            return (await follow(link_in(offer)))["game"], offer.text

        assert (await opened_by(ann, match))[0] == str(game_id_of(match))
        cup = (await discord.slash(ann, channel, "tournament").finished()).reply
        assert (await opened_by(ann, cup))[0] is None  # its standings are on the start page
        game, text = await opened_by(cleo := discord.user("Cleo"), match)
        assert game == str(game_id_of(match)) and "watch" in text
        daily = (await discord.slash(ann, channel, "daily").finished()).reply
        hidden = await Drawer(discord, channel).start(private=True)
        game, text = await opened_by(cleo, solo)
        assert game is None and "someone else's" in text
        for board in (daily, hidden.board):
            assert not (await tap(discord, cleo, board, "Table")).reply.buttons

        await discord.click(ann, match, f"a:{game_id_of(match)}::concede").finished()
        result = await discord.until(
            lambda: next((one for one in channel.messages if "resigned" in one.text), None)
        )
        assert (await opened_by(ann, result))[0] == str(game_id_of(match))
        assert "`/table`" in (await discord.slash(ann, channel, "help").finished()).reply.text
        for command in ("help", "privacy"):
            page = (await discord.slash(ann, channel, command).finished()).reply
            links = [one["url"] for one in page.buttons if one["label"] in ("Privacy", "Terms")]
            assert links == [env["TABLE_URL"] + name for name in ("privacy", "terms")]
        assert (await post(env["TABLE_URL"], "activity", {"code": "1"}))[0] in (404, 405)

        async with (
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{env['TABLE_URL']}socket", origin=env["TABLE_URL"][:-1]) as line,
        ):
            assert await bot.terminate(20) == 0
            assert (await line.receive(5)).type != aiohttp.WSMsgType.TEXT
        assert "Traceback" not in bot.log and link.partition("=")[2] not in bot.log

        del bot.env["TABLE_URL"]
        await bot.start()
        assert "table" not in command_names(discord)
        assert "switched off" in (await tap(discord, ann, solo, "Table")).reply.text
        await tap(discord, ann, solo, "Draw")
        with pytest.raises(LookupError):
            solo.button("Table")


async def test_a_port_that_is_taken_ends_the_start_with_one_line(discord, tmp_path):
    env = table_settings()
    with socket.create_server(("127.0.0.1", env["TABLE_PORT"])):
        bot = await BotProcess(discord, tmp_path, env).start(wait=False)
        try:
            assert await bot.wait() == 1
        finally:
            await bot.close()
    assert "is taken" in bot.log.splitlines()[-1] and "Traceback" not in bot.log


async def test_registering_keeps_the_entry_point_and_does_not_repeat_because_of_it(
    discord, store, tmp_path
):
    discord.enable_activities()
    async with BotProcess(discord, tmp_path) as bot:
        assert {"launch", "play"} <= command_names(discord) and discord.entry_point["handler"] == 2
        await bot.terminate()
        await bot.start()
    assert [one.status for one in discord.requests if one.route == "sync_commands"] == [200]
