"""Whatever one socket sends, it is refused clearly and the others are served."""

import asyncio
import json
import random
import socket

import aiohttp
import pytest

from bot.web import attendance, sockets
from solitaire.service import limits
from solitaire.service.games.views import view
from tests.support.service import ANN, BEN, CAT, draw, match
from tests.support.web import Socket

JUNK = [None, True, -1, 0, 1.5, 2**70, "", "0", "9" * 19, "\ud800", "\0", "é" * 50, [], {}, ["d"]]
WORDS = {
    "type": ["hello", "ping", "lobby", "open", "start", "command", "command", "settings"],
    "name": ["play", "play", "undo", "redo", "stock", "hint", "accept", "withdraw", "rewind"],
    "move": ["d", "1-2", "w-f", "fAS-1", "9-r/200", "r-r"],
    "kind": ["solo", "computer", "rematch"],
    "variant": ["klondike", "match"],
    "target": ["f", "w", "9"],
    "draws": [0, 3, 500],
    "changes": [{"light": True}, {"end_turn": "x"}, {"text_only": True}, {}],
}
FIELDS = {
    "open": ["id", "game"],
    "start": ["id", "kind"],
    "command": ["id", "game", "version", "name", "move", "draws", "target"],
    "settings": ["id", "changes"],
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
async def test_arbitrary_messages_get_an_answer_or_a_close_and_change_no_one_elses_game(site, seed):
    chance, theirs = random.Random(seed), await match(site.service)
    own = await match(site.service, CAT, BEN)
    ann, cat, seen = await site.sit(ANN, theirs.id), await site.sit(CAT), set()
    for number in range(250):
        site.service.monotonic = lambda number=number: number + 1e9
        kind = chance.choice(WORDS["type"])
        likely = WORDS | {"id": [f"n{number}"], "game": [str(theirs.id), str(own.id), "1"]}
        likely["version"] = [theirs.version, (await view(site.service, None, own.id)).version]
        names = FIELDS.get(kind, []) + chance.sample([*likely][1:], chance.random() < 0.2)
        fields = {
            one: chance.choice(JUNK if chance.random() < 0.06 else likely[one]) for one in names
        }
        text = json.dumps({"type": kind, **fields})
        await cat.ws.send_str(text[: chance.randrange(len(text))] if number % 25 == 0 else text)
        answer = await cat.until({"ping": "pong", "lobby": "lobby"}.get(kind, "done"))
        if isinstance(answer, dict):
            assert "Sorry" not in str(answer)
            seen.add(answer.get("outcome"))
        else:
            assert answer == 4400, text
            seen.add(answer)
            cat = await site.sit(CAT)
    assert seen >= {"ok", "refused", 4400}
    moved = await draw(site.service, theirs)
    assert (await ann.until("view"))["version"] == moved.version == theirs.version + 1


async def test_a_flood_is_cut_off_and_a_new_socket_is_no_way_round(site):
    site.service.monotonic = lambda: 1e9
    ann, ben, pongs = await site.sit(ANN), await site.sit(BEN), 0
    while isinstance(answer := await ann.ws.send_json({"type": "ping"}) or await ann.read(), dict):
        pongs += 1
    assert answer == 4429 and abs(pongs - limits.TABLE_MESSAGES.burst) <= 2
    assert (await site.sit(ANN)).welcome == 4429
    assert (await ben.ask(type="settings", changes={}))["outcome"] == "ok"


async def test_a_players_oldest_socket_gives_way(site):
    first, second, *_ = [await site.sit(ANN) for _ in range(attendance.SOCKETS_OF_A_PLAYER)]
    newest, code = await asyncio.gather(site.sit(ANN), first.read())
    assert code == 4409
    for one in (second, newest):
        assert (await one.ask(type="settings", changes={}))["outcome"] == "ok"


async def test_a_socket_that_does_not_sign_in_is_closed(site, monkeypatch):
    pushy = Socket(await site.http.ws_connect(f"{site.url}socket"))
    await pushy.ws.send_json({"type": "lobby"})
    assert await pushy.read() == 4401
    monkeypatch.setattr(sockets, "HELLO_SECONDS", 0.1)
    silent = Socket(await site.http.ws_connect(f"{site.url}socket"))
    assert await silent.read() == aiohttp.WSCloseCode.TRY_AGAIN_LATER


@pytest.mark.slow
async def test_a_reader_that_stalls_is_dropped_and_holds_up_nobody(site, monkeypatch, caplog):
    monkeypatch.setattr(limits, "TABLE_MESSAGES", limits.TABLE_MESSAGES._replace(burst=10**6))
    game = await match(site.service)
    ben, ann = await site.sit(BEN, game.id), await site.sit(ANN, game.id)
    ann.ws.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    asked = 0
    with pytest.raises(ConnectionError):
        while asked < 20_000:  # and never reads a view
            await ann.ws.send_json({"type": "open", "id": "a", "game": str(game.id)})
            asked += 1
            await asyncio.sleep(0.002)
    moved = await draw(site.service, game)
    assert (await ben.until("view"))["version"] == moved.version
