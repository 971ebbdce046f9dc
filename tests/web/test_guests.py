"""A friend comes by a link, over HTTP and the socket."""

import json
from typing import get_args

from bot.web.protocol import SIGNED_OUT, Reaction
from tests.support.guests import KEY, invite, knock, seated
from tests.support.history import all_rows
from tests.support.service import ANN
from tests.support.web import Socket

REACTION = get_args(Reaction)[0]


async def test_a_friend_is_seated_plays_a_rematch_and_deletes_their_data(site):
    ann = await site.sit(ANN)
    link = (await invite(ann))["token"]
    status, answer = await knock(site, link)
    assert status == 200 and answer["lines"][0][0].startswith("Ann invites you")
    gil = await seated(site, link, " **Gil**\u202e\n<b> ", {"Accept-Language": "de"})
    assert gil.welcome["name"] == "**Gil**<b>" and gil.welcome["words"]["language"] == "de"
    game = gil.welcome["game"]
    for one in (ann, gil):
        assert (await one.ask(type="open", game=game))["outcome"] == "ok"
    assert [seat["name"] for seat in ann.view["seats"]] == ["Ann", "**Gil**<b>"]

    wishes = [{"type": "rules"}, {"type": "story"}, {"type": "react", "reaction": REACTION}]
    assert [(await gil.ask(game=game, **one))["outcome"] for one in wishes] == ["ok"] * 3
    await gil.command("resign")
    assert [one["name"] for one in gil.view["controls"]] == ["rematch", "react"]
    await gil.ask(type="start", kind="rematch", game=game)
    await ann.ask(type="start", kind="accept", game=gil.view["game"])
    assert ann.view["status"] == "running" and ann.view["game"] != game

    await gil.ws.send_json({"type": "lobby"})
    shelves = (await gil.until("lobby"))["sections"]
    assert [one["name"] for one in shelves] == ["games", "finished", "guest"]
    assert await gil.ask(type="forget") == SIGNED_OUT
    assert "*Gil*" not in str(await all_rows(site.service.store))
    assert (await knock(site, link))[0] == 410
    await ann.ask(type="open", game=ann.view["game"])
    assert ann.view["result"]["winner"] == 0


async def test_bad_input_spends_no_link(site):
    link = (await invite(await site.sit(ANN)))["token"]
    for name in ("", " \t", "\u200b\u0301", "\ud800"):
        assert (await knock(site, link, name=name))[0] == 400
    assert (await knock(site, link, name="Gil", key="short"))[0] == 400
    status, answer = await knock(site, link[:-1], name="Gil")
    assert status == 410 and "incomplete" in answer["text"][0]
    assert (await seated(site, link, "G" * 99)).welcome["name"] == "G" * 32
    status, answer = await knock(site, link, key=KEY[::-1])
    assert status == 410 and "has been used" in answer["text"][0]


async def test_with_guests_off_there_is_no_button_no_link_and_no_guest(site):
    ann = await site.sit(ANN)
    used, unused = [(await invite(ann))["token"] for _ in "12"]
    session = (await knock(site, used, name="Gil"))[1]["session"]
    site.service.admits_guests = False
    await ann.ws.send_json({"type": "lobby"})
    assert "Invite a friend" not in json.dumps(await ann.until("lobby"))
    assert (await ann.ask(type="invite", act="new"))["outcome"] == "refused"
    for link in (used, unused):
        status, answer = await knock(site, link, name="Gil")
        assert status == 410 and "off" in answer["text"][0]
    assert (await Socket.connect(site.http, site.url, session)).welcome == SIGNED_OUT
