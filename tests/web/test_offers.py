"""What the table offers and warns of in a match: counting, a rematch, a forfeit."""

import pytest

from solitaire.service.games.commands import Accept, Decline, Resign, Withdraw
from solitaire.service.games.execute import execute
from solitaire.service.games.queries import list_games
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import Request
from tests.support.arranging import miss_turns
from tests.support.racing import race_of
from tests.support.service import ANN, BEN, draw, match, request
from tests.support.web import Socket
from tests.web.test_playing import OPEN, both


def control(socket, name):
    return next(one for one in socket.view["controls"] if one["name"] == name)


@pytest.mark.parametrize("is_race", [False, True])
async def test_a_count_or_its_refusal_that_is_sent_again_does_nothing(site, is_race):
    if is_race:
        race = await race_of(site.service, [ANN, BEN])
        ann, ben = [await site.sit(one, race.id) for one in (ANN, BEN)]
    else:
        ann, ben = await both(site)

    async def is_offered_after(socket, name, request_id):
        assert (await socket.command(name, id=request_id))["outcome"] == "ok"
        now = await site.sit(BEN, ann.view["game"])
        return control(now, "count")["label"] == "Agree to count"

    assert await is_offered_after(ann, "count", "first")
    assert not await is_offered_after(ben, "play-on", "no")
    assert not await is_offered_after(ann, "count", "first")
    await ann.command("count", id="second")
    await ben.command("play-on", id="no")
    assert "You have offered that" in (await ann.command("count"))["text"][0]


async def test_agreeing_to_count_asks_first_and_says_what_ends(site):
    for legs, what in ((False, "match"), (True, "first leg")):
        ann, ben = await both(site, OPEN + "| home: 2S", two_legs=legs)
        await ann.press("Count now")
        await ben.until("view")
        question = f"Stop and count? The {what} ends, with 0 for you and 2 for Ann."
        assert control(ben, "count")["confirm"] == [question]


@pytest.mark.parametrize(
    ("who", "answer", "label"),
    [
        (ANN, Withdraw(), "Rematch"),
        (BEN, Decline(), "Rematch"),
        (BEN, Accept(), "Go to the rematch"),
    ],
)
async def test_a_rematch_that_is_answered_in_chat_is_no_longer_on_offer(site, who, answer, label):
    service, old = site.service, await match(site.service)
    await execute(service, ANN, old.id, Resign())
    offer = await challenges.rematch(service, request(ANN), old.id)
    ben = await site.sit(BEN, old.id)
    accept = control(ben, "rematch")
    assert accept["label"] == "Accept the rematch"

    await execute(service, who, offer.id, answer)
    await ben.until("view")
    assert control(ben, "rematch")["label"] == label and "asks" not in str(ben.view["notes"])

    done = await ben.ask(**accept["send"])  # a tap that crossed with the answer
    if answer == Accept():
        assert (ben.view["game"], ben.view["status"]) == (str(offer.id), "running")
    else:
        assert done["text"] == ["This challenge is no longer open."]
    assert await list_games(service, BEN.id, "invited", 5) == []


@pytest.mark.parametrize(("signed_in_from", "counts_in"), [(1, 1), (2, 0)])
async def test_a_rematch_with_no_channel_moves_into_no_new_server(site, signed_in_from, counts_in):
    service = site.service
    old = await challenges.challenge(service, Request(7, ANN, 1), BEN, Terms())
    await execute(service, BEN, old.id, Accept())
    await execute(service, ANN, old.id, Resign())
    session = await site.session(ANN, guild_id=signed_in_from)
    ann = await Socket.connect(site.http, site.url, session)
    assert (await ann.ask(type="start", kind="rematch", game=str(old.id)))["outcome"] == "ok"
    assert (await service.game(int(ann.view["game"]))).guild_id == counts_in


async def test_a_coming_forfeit_is_said_to_both(site):
    view = await match(site.service)
    absent, present = view.on_turn, view.players[1 - view.position.turn]

    async def notes_of(player):
        return str((await site.sit(player, view.id)).view["notes"])

    for _ in range(2):
        assert "forfeit" not in await notes_of(absent)
        await draw(site.service, await miss_turns(site.service, view.id))
    assert "If the time runs out, you forfeit the match." in await notes_of(absent)
    assert f"If the time runs out, {absent.name} forfeits the match." in await notes_of(present)


async def test_no_forfeit_is_announced_where_both_are_away(site):
    view = await match(site.service)
    view = await miss_turns(site.service, view.id, 4)
    notes = (await site.sit(view.on_turn, view.id)).view["notes"]
    assert notes[0] == ["If the time runs out, the match ends with no result."]
