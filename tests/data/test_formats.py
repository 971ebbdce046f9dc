"""What a released version stored opens whole, and its buttons still work."""

import json
import shutil

import pytest

from data.backups import restore
from data.migrate import known_formats
from data.store import open_store
from solitaire.service.context import Service
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.loopback.world import Message
from tests.support.dailies import MONDAY
from tests.support.history import FORMATS, all_rows, holds, meaning_of

pytestmark = pytest.mark.parametrize("name", known_formats())


def expected(name):
    text = (FORMATS / f"{name}.json").read_text()
    if int(name) < 4:  # nobody in these had chosen that, so they have today's default
        text = text.replace('"end_turn": "relaxed"', '"end_turn": "always"')
    then = json.loads(text)
    if 4 <= int(name) < 10:  # the hint in a running game has made its deal known
        then["rows"]["known_deals"] += 1
    for player in then["meaning"].values():
        if (rating := player["stats"][4]) and rating[2] is None:  # a member with no rating
            player["stats"][4] = None
        if int(name) < 10:  # only a hint made a win assisted
            player["stats"][1] = [[*one, one[4] and one[5] > 0] for one in player["stats"][1]]
        if int(name) < 16:  # no time was kept
            player["stats"][0] = [[*one, None] for one in player["stats"][0]]
    if int(name) < 12:  # each race's card has become a post
        then["rows"]["posts"] = then["rows"]["posts"] + then["rows"].get("contests", 0)
    return then


async def test_it_opens_whole(name, database_url, tmp_path, workers):
    if database_url.startswith("sqlite"):
        shutil.copy(FORMATS / f"{name}.db", tmp_path / "solitaire.sqlite3")
    else:
        await restore(database_url, FORMATS / f"{name}.db", overwrite=False)
    then = expected(name)
    async with open_store(database_url) as store:
        stored = await all_rows(store)
        if int(name) < 17:  # months have been added up since
            months = [row for row in stored["standings"] if row.period == "month 2027-03"]
            wins = sum(row.won for row in stored["standings"] if row.period == "all")
            assert sum(row.won for row in months) == wins > 0 and len(stored["months"]) == 1
            then["rows"]["standings"] += len(months)
        (card,) = (row for row in stored["posts"] if row.kind == "daily")
        assert (card.owner, card.about) == (MONDAY.toordinal(), "double") and card.message_id
        rows = {table: len(found) for table, found in stored.items()}
        service = Service(store, workers, lambda: then["now"])
        meaning = await meaning_of(service, then["guild"], map(int, then["meaning"]))
    assert holds(rows, then["rows"]) and holds(meaning, then["meaning"])


@pytest.mark.slow
async def test_its_buttons_still_work(name, tmp_path):
    shutil.copy(FORMATS / f"{name}.db", tmp_path / "solitaire.sqlite3")
    then = expected(name)
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path):
        alice, message = discord.user("Alice"), Message(discord.channel())
        alice.id, discord.messages[message.id] = int(next(iter(then["meaning"]))), message
        draw = next(one for one in then["buttons"] if one.endswith(":draw"))
        await discord.click(alice, message, draw)
        assert "Drew" in message.text
        for custom_id in then["buttons"]:
            answer = await discord.click(alice, message, custom_id)
            assert not answer.reply.text.startswith(("Sorry", "I don't know"))
