import json

from solitaire.service.races import course
from tests.support.dailies import stock_dailies
from tests.support.racing import race_of
from tests.support.reviews import thrown_away
from tests.support.service import ANN, BEN
from tests.web.test_playing import lobby_of


def sheets(socket):
    return [one for one in map(json.loads, socket.raw) if one["type"] == "sheet"]


async def test_a_review_is_for_who_may_see_the_game_and_so_is_playing_on(site):
    game = str(await thrown_away(site.service, ANN))
    ann, ben = await site.sit(ANN), await site.sit(BEN)
    practice = {"type": "start", "kind": "practice", "game": game}
    assert "Review the game first" in (await ann.ask(**practice))["text"][0]
    (finished,) = (await lobby_of(ann))["finished"]
    await ann.ask(**finished["send"])
    assert (await ann.press("Review"))["outcome"] == "ok"
    assert [sheets(ann)[at]["progress"] for at in (0, -1)] == [0, None]
    assert (await ann.ask(**practice, at=10_000))["outcome"] == "refused"
    for message in (practice, {"type": "review", "game": game}, {"type": "share", "game": game}):
        assert (await ben.ask(**message))["outcome"] == "refused"
    assert sheets(ben) == []


async def test_a_daily_can_be_shared_at_once_but_not_reviewed(site):
    await stock_dailies(site.service.store, days=1)
    ann = await site.sit(ANN)
    await ann.ask(type="start", kind="daily", variant="klondike")
    assert (await ann.ask(type="share", game=ann.view["game"]))["outcome"] == "refused"
    await ann.command("resign")
    assert {one["name"] for one in ann.view["controls"]} & {"share", "review", "replay"} == {
        "share"
    }
    refusal = await ann.ask(type="review", game=ann.view["game"])
    assert "still playing" in refusal["text"][0]
    await ann.press("Share")
    assert sheets(ann)[-1]["paste"].startswith("Klondike daily, 2027-03-01\n")


async def test_the_medium_computer_is_on_the_start_page_and_plays(site):
    ann = await site.sit(ANN)
    _easy, medium, _hard, _expert = (await lobby_of(ann))["computer"]
    await ann.ask(**medium["send"])
    await ann.play("d")
    computer = ann.view["seats"][1]
    assert computer["name"] == "Medium computer" and computer["stock"] < 24


async def test_a_race_is_replayed_move_by_move_once_it_is_over(site):
    race = await race_of(site.service, [ANN, BEN])
    ann, ben = await site.sit(ANN), await site.sit(BEN)
    for socket in (ann, ben):
        await socket.ask(type="open", game=str(race.id))
        await socket.play("d")
    replay = {"type": "replay", "game": ann.view["game"]}
    assert "until the race is over" in (await ann.ask(**replay))["text"][0]
    await ben.command("resign")
    await course.wake(site.service, race.id)
    await ann.ask(type="open", game=replay["game"])
    await ann.press("Replay")
    ((leg,),) = [one["legs"] for one in map(json.loads, ann.raw) if one["type"] == "replay"]
    first, second, resigned = leg["steps"]
    assert [first["cards"], second["cards"]] == [
        ann.view["seats"][step["seat"]]["waste"]["up"] for step in (first, second)
    ]
    assert resigned["text"].endswith("resigned.") and first["seat"] != resigned["seat"]
    assert [len(column["up"]) for column in leg["seats"][0]["columns"]] == [1] * 7
