"""From chat to the table that the bot's process serves, by link and as an Activity."""

import asyncio
import socket

import aiohttp
import pytest

from bot.web import activity
from bot.web.app import Site, make_app, serve
from solitaire.service.context import Service
from tests.loopback.process import BotProcess
from tests.loopback.table import follow, link_in, post, table_settings, welcome
from tests.support.playing import Drawer, game_id_of, start_match

LAUNCH = 12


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


async def test_the_activity_is_launched_and_signs_in_whom_discord_names(discord, store, tmp_path):
    env = table_settings() | {"DISCORD_CLIENT_SECRET": discord.client_secret, "LOG_LEVEL": "DEBUG"}
    url, frame = env["TABLE_URL"], f"https://{discord.bot.id}.discordsays.com"

    async def sign_in(code, origin=frame):
        return await post(url, "activity", {"code": code}, origin)

    async with BotProcess(discord, tmp_path, env) as bot:
        player = await Drawer(discord, discord.channel()).start()
        await discord.slash(player.user, player.channel, "play", deal="2").finished()
        offer = (await tap(discord, player.user, player.board, "Table")).reply
        assert link_in(offer)
        not_enabled = (await tap(discord, player.user, offer, "Open it in Discord")).reply
        assert "couldn't open" in not_enabled.text and await follow(link_in(not_enabled))
        discord.enable_activities()
        assert (await tap(discord, player.user, offer, "Open it in Discord")).answer_type == LAUNCH

        status, answer = await sign_in(code := discord.authorize(player.user))
        assert status == 200 and discord.access_tokens[answer["access_token"]] is player.user
        assert (await welcome(url, answer["session"]))["game"] == str(player.game_id)
        assert (await sign_in(code))[0] == 401
        _, other = await sign_in(discord.authorize(discord.user("New\u202e\n comer")), "null")
        greeting = await welcome(url, other["session"])
        assert (greeting["name"], greeting["game"]) == ("New comer", None)
        assert (await sign_in(discord.authorize(player.user), "https://other.test"))[0] == 403

        asked = len(discord.requests)
        for body in (None, [], {}, {"code": 1}, {"code": ""}, {"code": "a" * 300}):
            status, refusal = await post(url, "activity", body, frame)
            assert status == 401 and "/table" in refusal["text"][0]
        assert len(discord.requests) == asked
        for route, error in (("trade_code", 401), ("trade_code", 500), ("login", 500)):
            discord.fail(route, error)
            assert (await sign_in(discord.authorize(player.user)))[0] == 401
        assert "rejects DISCORD_CLIENT_SECRET" in bot.log
        for _ in range(2 * activity.FAILURES_A_MINUTE):
            assert (await sign_in("wrong"))[0] == 401
        assert discord.counts["trade_code", 400] < activity.FAILURES_A_MINUTE
        assert await follow(link_in(offer))
    for secret in (discord.client_secret, "Traceback", *answer.values()):
        assert secret not in bot.log


async def test_registering_keeps_the_entry_point_and_does_not_repeat_because_of_it(
    discord, store, tmp_path
):
    discord.enable_activities()
    async with BotProcess(discord, tmp_path) as bot:
        assert {"launch", "play"} <= command_names(discord) and discord.entry_point["handler"] == 2
        await bot.terminate()
        await bot.start()
    assert [one.status for one in discord.requests if one.route == "sync_commands"] == [200]


@pytest.fixture
async def activity_sign_in(discord, store, workers):
    service, origin = Service(store, workers), "https://cards.test"
    app = make_app(service, Site(f"{origin}/"))
    ours = activity.Application(discord.bot.id, discord.client_secret, f"{discord.url}/api/v10")
    activity.add_activity(app, service, ours, f"{origin}/")

    async def sign_in():
        body = {"code": discord.authorize(discord.user())}
        async with asyncio.timeout(10):
            return await post(f"http://127.0.0.1:{port}/", "activity", body, origin)

    async with serve(app, "127.0.0.1", 0) as port:
        yield sign_in


@pytest.mark.parametrize("route", ["trade_code", "login"])
async def test_the_activity_waits_out_a_short_rate_limit_and_asks_nothing_during_a_long_one(
    discord, activity_sign_in, route
):
    discord.fail(route, 429, retry_after=0.2)
    assert (await activity_sign_in())[0] == 200
    limited, again = (one for one in discord.requests if one.route == route)
    assert again.received_at - limited.received_at >= 0.2

    discord.fail(route, 429, retry_after=600)
    assert (await activity_sign_in())[0] == 401
    asked = len(discord.requests)
    status, answer = await activity_sign_in()
    assert status == 401 and "just now" in answer["text"][0] and len(discord.requests) == asked


@pytest.mark.parametrize("route", ["trade_code", "login"])
async def test_a_silent_discord_does_not_keep_the_activity_waiting(
    discord, activity_sign_in, monkeypatch, route
):
    monkeypatch.setattr(activity, "PATIENCE", 0.2)
    discord.delay(route, 60)
    status, answer = await activity_sign_in()
    assert status == 401 and "just now" in answer["text"][0]
