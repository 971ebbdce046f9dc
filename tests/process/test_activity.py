"""Signing in to the Activity, of which only Discord knows who is there, and where."""

import asyncio

import pytest

from bot.web import activity, activity_exchange
from bot.web.activity_exchange import Application, Exchange
from bot.web.app import Site, make_app, serve
from solitaire.service.addresses import NO_SERVER
from solitaire.service.context import Service
from solitaire.service.players.model import Player, SignIn
from solitaire.service.players.sign_ins import session_of
from tests.loopback.process import BotProcess
from tests.loopback.table import follow, link_in, post, table_settings, welcome
from tests.process.test_ways_to_the_table import tap
from tests.support.playing import Drawer
from tests.support.web import Socket, client_for

LAUNCH = 12
ROUTES = ["trade_code", "login", "activity_instance"]


@pytest.fixture
async def bot(discord, store, tmp_path):
    env = table_settings() | {"DISCORD_CLIENT_SECRET": discord.client_secret, "LOG_LEVEL": "DEBUG"}
    frame = f"https://{discord.bot.id}.discordsays.com"
    async with BotProcess(discord, tmp_path, env) as bot:
        bot.url = env["TABLE_URL"]
        bot.post = lambda body, path="activity", origin=frame: post(bot.url, path, body, origin)
        yield bot
    for secret in (discord.client_secret, discord.token, "Traceback", *discord.access_tokens):
        assert secret not in bot.log


async def test_the_place_is_the_instances_and_the_game_is_the_launchs(discord, store, bot):
    async def join(user, channel):
        status, answer = await bot.post(discord.join_activity(user, channel))
        assert status == 200 and discord.access_tokens[answer["access_token"]] is user
        return answer["session"], await session_of(Service(store, None), answer["session"])

    player = await Drawer(discord, here := discord.channel()).start()
    user, elsewhere = player.user, discord.channel()
    await discord.slash(user, here, "play", deal="2").finished()
    offer = (await tap(discord, user, player.board, "Table")).reply
    assert (await join(user, here))[1].game_id is None  # a link is no launch
    not_enabled = (await tap(discord, user, offer, "Open it in Discord")).reply
    assert "couldn't open" in not_enabled.text and await follow(link_in(not_enabled))
    discord.enable_activities()
    assert (await tap(discord, user, offer, "Open it in Discord")).answer_type == LAUNCH
    session, _ = await join(user, here)
    assert (await welcome(bot.url, session))["game"] == str(player.game_id)
    assert (await join(user, here))[1].game_id is None  # as by Discord's Join

    await tap(discord, user, offer, "Open it in Discord")
    strange = discord.channel(discord.guild(has_bot=False))
    for channel, guild_id, posts_in in (
        (elsewhere, elsewhere.guild.id, elsewhere.id),
        (strange, NO_SERVER, None),
        (discord.group_chat(), NO_SERVER, None),
    ):
        expected = SignIn(Player(user.id, user.name), guild_id, None, posts_in, f"i-{channel.id}")
        assert (await join(user, channel))[1] == expected

    (newcomer := discord.user("New\u202e\n comer")).locale = "de"
    session, _ = await join(newcomer, here)
    async with client_for(bot.url) as http:
        socket = await Socket.connect(http, bot.url, session)
        assert (socket.welcome["name"], socket.welcome["words"]["language"]) == ("New comer", "de")
        await socket.ask(type="start", kind="daily", variant="klondike")
    daily = await Service(store, None).game(int(socket.view["game"]))
    assert daily.guild_id == here.guild.id


async def test_a_failed_sign_in_says_why_to_the_player_and_in_the_log(discord, bot):
    user, channel = discord.user(), discord.channel()

    async def fails(sentence, cause, **changes):
        status, answer = await bot.post(discord.join_activity(user, channel) | changes)
        assert status == 401 and sentence in answer["text"][0] and "/table" in answer["text"][0]
        assert bot.log.count(cause) == 1

    others = discord.join_activity(discord.user(), discord.channel())["instance"]
    await fails("does not see you", "does not list the player", instance=others)
    await fails("does not see you", "no such instance", instance="i-1")
    await fails("did not confirm", "does not know the page's code", code="wrong")
    discord.fail("trade_code", 401)
    await fails("setting up", "rejects DISCORD_CLIENT_SECRET")
    for route in ROUTES:
        discord.fail(route, 500)
        await fails("just now", "Discord answered 500")
    discord.fail("member", 400)
    await fails("just now", "who is in the server")

    asked = len(discord.requests)
    for changes in ({"code": 1}, {"code": "a" * 300}, {"instance": None}, {"instance": "../x"}):
        await fails("did not confirm", "no code or no instance", **changes)
    assert (await bot.post([], origin="null"))[0] == 401
    assert (await bot.post([], origin="https://other.test"))[0] == 403
    assert len(discord.requests) == asked

    for failure in ('Missing "redirect_uri"\nERROR', *map(str, range(20))):
        assert (await bot.post({"failure": failure}, "activity-failure"))[0] == 204
    assert "\\nERROR'. Add a redirect" in bot.log and bot.log.count("Activity reports") == 10
    assert (await bot.post({"failure": "a" * 300}, "activity-failure"))[0] == 400

    for _ in range(2 * activity.FAILURES_A_MINUTE):
        assert (await bot.post({"code": "wrong", "instance": "i-1"}))[0] == 401
    assert discord.counts["trade_code", 400] < activity.FAILURES_A_MINUTE


@pytest.fixture
async def activity_sign_in(discord, store, workers):
    service, origin = Service(store, workers), "https://cards.test"
    app = make_app(service, Site(f"{origin}/"))
    ours = Application(
        discord.bot.id, discord.client_secret, discord.token, f"{discord.url}/api/v10"
    )
    activity.add_activity(app, service, Exchange(ours, f"{origin}/").visitor)

    async def sign_in():
        body = discord.join_activity(discord.user(), discord.group_chat())
        async with asyncio.timeout(10):
            return await post(f"http://127.0.0.1:{port}/", "activity", body, origin)

    async with serve(app, "127.0.0.1", 0) as port:
        yield sign_in


@pytest.mark.parametrize("route", ROUTES)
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


@pytest.mark.parametrize("route", ROUTES)
async def test_a_silent_discord_does_not_keep_the_activity_waiting(
    discord, activity_sign_in, monkeypatch, route
):
    monkeypatch.setattr(activity_exchange, "PATIENCE", 0.2)
    discord.delay(route, 60)
    status, answer = await activity_sign_in()
    assert status == 401 and "just now" in answer["text"][0]
