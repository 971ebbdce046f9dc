"""Links for friends, and how long a guest is remembered."""

import asyncio

import pytest

from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.commands import Resign
from solitaire.service.games.execute import execute
from solitaire.service.games.queries import games_of, list_games
from solitaire.service.games.views import view
from solitaire.service.guests import inviting, seating
from solitaire.service.guests.forgetting import forget_due
from solitaire.service.guests.model import KEPT_DAYS, LINK_SECONDS, LINKS_A_WEEK, OPEN_LINKS
from solitaire.service.instants import DAY
from solitaire.service.matches.challenges import rematch
from solitaire.service.players import privacy
from solitaire.service.players.sign_ins import session_of
from solitaire.service.results.standings import stats
from tests.support.history import all_rows
from tests.support.service import ANN, BEN, CAT, at_once, draw, request


def invite(service, host=ANN):
    return inviting.invite(service, request(host), "a session")


async def come(service, link, key="key"):
    session = await seating.sit_down(service, link, key, "Gill", "en")
    return (await session_of(service, session)).player


async def refusal(attempt):
    with pytest.raises(RefusedError) as caught:
        await attempt
    return caught.value.reason.code


def wait(service, seconds):
    later = service.now() + seconds
    service.clock = lambda: later


async def test_of_all_who_open_a_link_at_once_one_browser_is_seated_once(service):
    asked = request(ANN)
    (_, link), (_, again) = [await inviting.invite(service, asked, "a session") for _ in "12"]
    assert link == again and len(await inviting.open_links(service, ANN.id)) == 1
    seated = await at_once(*(come(service, link, key) for key in "aabbcc"))
    assert len(seated) == 2 and seated[0] == seated[1] and seated[0].kind == "guest"
    assert len(await list_games(service, ANN.id, "running")) == 1
    assert await refusal(come(service, link, "d")) == Refusal.INVITATION_USED
    assert await refusal(inviting.withdraw(service, ANN.id, asked.id)) == Refusal.FRIEND_CAME_FIRST
    assert link not in str(await all_rows(service.store))


async def test_a_link_says_why_it_no_longer_works(service):
    (made, withdrawn), (_, late) = await invite(service), await invite(service)
    assert await refusal(inviting.withdraw(service, BEN.id, made.id)) == Refusal.INVITATION_UNKNOWN
    for _ in "12":
        await inviting.withdraw(service, ANN.id, made.id)
    assert await refusal(come(service, withdrawn)) == Refusal.INVITATION_WITHDRAWN
    wait(service, LINK_SECONDS)
    assert await refusal(come(service, late)) == Refusal.INVITATION_EXPIRED
    _, orphaned = await invite(service)
    await privacy.erase(service, ANN.id)
    assert await refusal(come(service, orphaned)) == Refusal.INVITATION_UNKNOWN


async def test_links_and_guests_have_limits(service, monkeypatch):
    for _ in range(LINKS_A_WEEK // OPEN_LINKS):
        for _ in range(OPEN_LINKS):
            await invite(service)
        assert await refusal(invite(service)) == Refusal.TOO_MANY_OPEN_INVITATIONS
        wait(service, LINK_SECONDS)
    assert await refusal(invite(service)) == Refusal.TOO_MANY_INVITATIONS
    wait(service, DAY)
    await forget_due(service)
    monkeypatch.setattr(inviting, "OPEN_LINKS_IN_ALL", 2)
    monkeypatch.setattr(seating, "GUESTS_IN_ALL", 1)
    (_, first), (_, second) = await invite(service), await invite(service, BEN)
    assert await refusal(invite(service, CAT)) == Refusal.TOO_MANY_GUESTS
    guest = await come(service, first)
    assert await refusal(come(service, second)) == Refusal.TOO_MANY_GUESTS
    await privacy.erase(service, guest.id)
    await come(service, second)


async def test_requests_that_come_at_once_keep_within_the_limits(service, monkeypatch):
    made = await at_once(*(invite(service) for _ in range(2 * OPEN_LINKS)))
    assert len(made) == OPEN_LINKS
    (unwanted, _), *others = made
    await asyncio.gather(*(inviting.withdraw(service, ANN.id, unwanted.id) for _ in range(4)))
    monkeypatch.setattr(seating, "GUESTS_IN_ALL", 1)
    assert len(await at_once(*(come(service, link) for _, link in others))) == 1


async def test_their_matches_count_for_nothing_and_stay_out_of_chat(service):
    guest = await come(service, (await invite(service))[1])
    ((game, _),) = await list_games(service, ANN.id, "running")
    for _ in "12":
        game = await draw(service, game)
    assert (await execute(service, guest, game.id, Resign())).outcome.unrated == "guest"
    offer = await rematch(service, request(ANN), game.id)
    assert (await rematch(service, request(guest), game.id)).status == "running"
    assert offer.source == game.source == ("guest", guest.id)
    assert await refusal(view(service, BEN.id, offer.id)) == Refusal.NOT_YOUR_MATCH
    assert await games_of(service, request(ANN), "running") == ([], [])
    own, rows = await stats(service, 1, ANN.id), await all_rows(service.store)
    assert not any(one.played for one in own.tallies)
    assert not any(rows[name] for name in ("displays", "finishes", "rivalries", "members"))
    assert {row.guild_id for row in rows["games"]} == {0}


async def test_a_guest_is_forgotten_a_week_after_their_last_game_and_never_during_one(service):
    async def is_known(after):
        wait(service, after)
        await forget_due(service)
        stored = str(await all_rows(service.store))
        return "Gill" in stored  # cards are stored as letters, so a deal can spell "Gil"

    guest = await come(service, (await invite(service))[1])
    assert await is_known(after=3 * KEPT_DAYS * DAY)
    ((game, _),) = await list_games(service, ANN.id, "running")
    await execute(service, guest, game.id, Resign())
    assert await is_known(after=KEPT_DAYS * DAY - 1)
    await rematch(service, request(ANN), game.id)
    assert not await is_known(after=1)
    kept = await view(service, ANN.id, game.id)
    assert (kept.outcome.winner, kept.players[1].kind) == (0, "deleted")
