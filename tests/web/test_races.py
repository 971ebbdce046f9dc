"""Races through the table's sockets."""

import asyncio
import json

from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.meeting import around
from solitaire.service.players.model import Request, SignIn
from solitaire.service.players.sign_ins import begin_session
from solitaire.service.posts import keeping
from solitaire.service.posts.model import PostId
from solitaire.service.races import course, entering
from solitaire.service.races.model import START_CALL, Terms
from solitaire.service.races.views import race_view
from tests.support.arranging import arrange
from tests.support.racing import race_of, skip_countdown
from tests.support.service import ANN, BEN, CAT, request
from tests.support.tables import table
from tests.support.waiting import eventually
from tests.support.web import Socket


async def test_no_card_is_sent_before_the_start_and_no_move_is_taken(site):
    race = await race_of(site.service, [ANN, BEN], deal=False)
    ann = await site.sit(ANN, race.id)
    assert ann.view["status"] == "countdown" and not ann.view["legal"]
    assert not any(column["up"] for seat in ann.view["seats"] for column in seat["columns"])
    assert "Not yet" in (await ann.play("d"))["text"][0]
    await skip_countdown(site.service, race.id)
    assert (await ann.until("view"))["dealt"]


async def test_nobody_can_watch_a_same_deal_board_not_even_a_rival_who_has_finished(site):
    race = await race_of(site.service, [ANN, BEN], "same-deal")
    await execute(site.service, BEN, race.games[BEN.id], Resign())
    cat = await site.sit(CAT)
    assert (await cat.ask(type="start", kind="again", game=str(race.id)))["outcome"] == "refused"
    ben = await site.sit(BEN)
    assert "only its own player" in (await ben.ask(type="open", game=str(race.games[1])))["text"][0]


async def test_an_old_view_is_stale_only_for_the_seat_that_has_acted_since(site):
    race = await race_of(site.service, [ANN, BEN])
    ann, ben = [await site.sit(one, race.id) for one in (ANN, BEN)]
    version = ann.view["version"]
    for _ in range(3):
        await ben.play("d")
    assert (await ann.play("d", version=version))["outcome"] == "ok"
    assert (await ann.play("d", version=version))["outcome"] == "stale"
    assert [seat["stock"] for seat in ann.view["seats"]] == [23, 21]


async def test_the_others_are_said_to_race_on_only_while_they_do(site):
    race = await race_of(site.service, [ANN, BEN, CAT])
    ann, ben, _cat = [await site.sit(one, race.id) for one in (ANN, BEN, CAT)]
    await ann.command("resign")
    assert "still racing" in str(ann.view["result"]["lines"])
    await ben.command("resign")
    assert ben.view["result"]["lines"] == []


async def test_hidden_cards_of_a_simultaneous_game_change_nothing_on_the_wire(site):
    game = (await race_of(site.service, [ANN, BEN])).games[ANN.id]
    seen = []
    for down, stock in (("2C", "3D"), ("3D", "2C")):
        layout = f"1: ({down}) 9H | stock: {stock} | waste: {down} 5S"
        await arrange(site.service, game, table("simultaneous", layout, layout))
        seen.append(json.dumps((await site.sit(ANN, game)).view | {"version": 0}))
    assert seen[0] == seen[1]


async def test_the_table_shows_the_rivals_progress_and_the_result_marks_who_played_where(site):
    service = site.service
    race = await race_of(service, [ANN, BEN], "same-deal")
    await execute(service, BEN, race.games[BEN.id], Resign())
    ann = await site.sit(ANN, race.id)
    early = (one for one in map(json.loads, ann.raw) if one["type"] == "standings")
    standings = next(early, None) or await ann.until("standings")
    await ann.command("resign")
    assert {one["name"]: one["note"] for one in standings["racers"]}[BEN.name] == "resigned"
    await course.wake(service, race.id)
    while not ann.view["result"]["racers"]:
        await ann.until("view")
    notes = {one["name"]: one["note"] for one in ann.view["result"]["racers"]}
    assert "at the table" in notes["Ann"] and "in chat" in notes[BEN.name]

    await ann.press("Again")
    following = await entering.race_in(service, race.address.channel_id)
    await entering.join(service, BEN, following.id)
    ben = await site.sit(BEN, following.id)
    room = {"type": "room", "game": str(following.id)}
    assert "Only Ann" in (await ben.ask(**room, act="start"))["text"][0]
    await ann.ask(**room, act="start")
    assert (await ben.until("view"))["status"] == "countdown"
    assert (await keeping.get(service, PostId(START_CALL, following.id))).owed


async def test_again_in_an_activity_with_no_channel_makes_one_race_in_no_server(site):
    service, sign_ins = site.service, [SignIn(one, 1, activity="ours") for one in (ANN, BEN)]
    old = await entering.call(service, Request(7, ANN), Terms("simultaneous"))
    await entering.join(service, BEN, old.id)
    old = await entering.start(service, ANN.id, old.id)
    await skip_countdown(service, old.id)
    both = [
        await Socket.connect(site.http, site.url, await begin_session(service, one))
        for one in sign_ins
    ]
    await both[0].ask(type="open", game=str(old.id))
    await execute(service, BEN, old.games[BEN.id], Resign())
    await course.wake(service, old.id)
    for one in sign_ins:
        await eventually(lambda one=one: around.companions(service, one))

    await asyncio.gather(*(one.ask(type="start", kind="again", game=str(old.id)) for one in both))
    async with service.store.read() as tables:
        (race_id,) = {*await tables.races.live_of(ANN.id), *await tables.races.live_of(BEN.id)}
        race = await tables.races.get(race_id)
    assert (race.status, len(race.entries), race.guild_id) == ("open", 2, 0)


async def test_again_does_not_enter_a_different_race(site):
    service = site.service
    race = await race_of(service, [ANN, BEN], "same-deal")
    for player in (ANN, BEN):
        await execute(service, player, race.games[player.id], Resign())
    await course.wake(service, race.id)
    there = request(CAT)._replace(channel_id=race.address.channel_id)
    other = await entering.call(service, there, Terms("simultaneous"))
    ann = await site.sit(ANN, race.id)
    assert "a different race" in (await ann.press("Again"))["text"][0]
    assert (await race_view(service, other.id)).placing_of(ANN.id) is None
