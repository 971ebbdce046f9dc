"""Following a race or a match from outside, and reactions."""

import asyncio

from solitaire.rules.moves import DRAW
from solitaire.service.games.commands import Count, Play, Resign
from solitaire.service.games.execute import execute
from solitaire.service.matches import challenges
from solitaire.service.matches.history import moves_of
from solitaire.service.races import course, entering
from solitaire.service.servers.model import Right
from tests.support.arranging import arrange
from tests.support.racing import race_of
from tests.support.service import ANN, BEN, CAT, match, request
from tests.support.tables import table


async def test_a_same_deal_race_is_followed_by_its_standings_and_then_the_next(site):
    service = site.service
    race = await race_of(service, [ANN, BEN], "same-deal")
    ann = await site.sit(ANN, race.id)
    cat = await site.sit(CAT)
    await cat.ws.send_json({"type": "open", "id": "watch", "game": str(race.id)})
    room = await cat.until("room")
    assert (await cat.until("done"))["outcome"] == "ok"
    assert len(room["racers"]) == 2 and cat.view is None
    assert (await cat.ask(type="open", game=str(race.games[ANN.id])))["outcome"] == "refused"

    for game_id in (race.games[BEN.id], race.games[ANN.id]):  # an Ace may have gone home already
        await arrange(service, game_id, table("klondike", "1: AS | 2: (9H) 5D | stock: 7C"))
    await ann.until("view")
    await ann.play("1-f")
    for player in (ANN, BEN):
        await execute(service, player, race.games[player.id], Resign())
    await course.wake(service, race.id)
    while "Ann wins" not in str(room["lines"]):
        room = await cat.until("room")
    assert room["racers"][0]["home"] == 1

    following = await entering.again(service, request(ANN).at(race.address), race.id)
    await entering.join(service, BEN, following.id)
    await entering.start(service, ANN.id, following.id)
    assert (await cat.until("onward"))["game"] == str(following.id)


async def test_a_simultaneous_race_shows_every_layout_to_its_end(site):
    service = site.service
    race = await race_of(service, [ANN, BEN])
    ann, ben, cat = [await site.sit(one, race.id) for one in (ANN, BEN, CAT)]
    assert cat.view["seat"] is None and not cat.view["legal"] and not cat.view["controls"]
    assert [seat["columns"] for seat in cat.view["seats"]] == [
        seat["columns"] for seat in ben.view["seats"]
    ]
    assert (await cat.play("d"))["outcome"] == "refused"
    await ann.command("resign")
    await course.wake(service, race.id)
    while f"{BEN.name} wins" not in str(cat.view["result"]):
        await cat.until("view")
    assert "again" not in [one["name"] for one in cat.view["controls"]]


async def test_a_watcher_is_led_on_to_the_rematch(site):
    service = site.service
    game = await match(service, ANN, BEN)
    cat = await site.sit(CAT, game.id)
    await execute(service, ANN, game.id, Resign())
    await challenges.rematch(service, request(ANN), game.id)
    rematch = await challenges.rematch(service, request(BEN), game.id)
    assert (await cat.until("onward"))["game"] == str(rematch.id)
    late = await site.sit(CAT, game.id)
    assert {"type": "open", "game": str(rematch.id)} in [c["send"] for c in late.view["controls"]]


async def test_a_reaction_reaches_all_at_the_game_and_makes_no_move_stale(site):
    site.service.monotonic = lambda: 1e9  # or a slow run would earn another reaction
    game = await match(site.service, ANN, BEN)
    ann, ben, cat = [await site.sit(one, game.id) for one in (ANN, BEN, CAT)]
    luck = {"type": "react", "game": str(game.id), "reaction": "luck"}
    assert (await ben.ask(**luck))["outcome"] == "ok"
    for page in (ann, cat):
        said = await page.until("reaction")
        assert (said["name"], said["text"], said["own"]) == (BEN.name, "🍀 Good luck!", False)
    mover = (ann, ben)[game.position.turn]
    assert (await mover.play("d", version=game.version))["outcome"] == "ok"
    assert (await cat.ask(**luck))["outcome"] == "refused"
    outcomes = [(await ben.ask(**luck))["outcome"] for _ in range(4)]
    assert outcomes == ["ok", "ok", "refused", "refused"]


async def test_a_channel_that_is_closed_to_someone_is_neither_watched_nor_posted_in(site):
    service = site.service
    race = await race_of(service, [ANN, BEN])
    await execute(service, BEN, race.games[BEN.id], Resign())
    ann, cat = await site.sit(ANN, race.id), await site.sit(CAT)
    await course.wake(service, race.id)
    service.right_in = lambda *_: asyncio.sleep(0, Right.NONE)
    for place in (race.id, race.games[ANN.id]):
        assert (await cat.ask(type="open", game=str(place)))["outcome"] == "refused"
    service.right_in = lambda *_: asyncio.sleep(0, Right.READ)
    assert (await ann.ask(type="start", kind="again", game=str(race.id)))["outcome"] == "refused"


async def test_the_first_legs_moves_are_withheld_while_its_cards_are_face_down_again(site):
    service = site.service
    game = await match(service, ANN, BEN, two_legs=True)
    await execute(service, game.on_turn, game.id, Play((DRAW,)))
    for player in (ANN, BEN):
        await execute(service, player, game.id, Count())
    assert (await moves_of(service, ANN.id, game.id))[1] == [[], []]
    await execute(service, ANN, game.id, Resign())
    assert [len(leg) for leg in (await moves_of(service, ANN.id, game.id))[1]] == [1, 0]
