import asyncio

import aiohttp
import pytest

from bot.web import attendance
from data.store import open_store
from solitaire.service.context import Service
from solitaire.service.players import privacy, sign_ins
from solitaire.service.players.model import SignIn
from tests.support.dailies import MONDAY_NOON
from tests.support.history import all_rows
from tests.support.service import ANN, BEN, service
from tests.support.web import Socket, serving

__all__ = ["service"]


async def redeem(site, link, **options):
    body = {"link": link.partition("#link=")[2]}
    return await site.http.post(f"{site.url}sign-in", json=body, **options)


async def test_a_link_signs_in_once_and_opens_its_game(site):
    link = await site.link(ANN, 123)
    session = (await (await redeem(site, link)).json())["session"]
    welcome = (await Socket.connect(site.http, site.url, session)).welcome
    assert (welcome["name"], welcome["game"]) == ("Ann", "123")
    again = await redeem(site, link)
    assert again.status == 401 and "/table" in (await again.json())["text"][0]


async def test_of_ten_who_spend_a_link_at_once_one_gets_in(service):
    link = await sign_ins.issue_link(service, SignIn(ANN))
    sessions = await asyncio.gather(*(sign_ins.redeem(service, link) for _ in range(10)))
    (session,) = filter(None, sessions)
    assert (await sign_ins.session_of(service, session)).player == ANN


async def test_tokens_are_stored_hashed_expire_and_do_not_stand_in_for_each_other(site):
    link, session = await site.link(ANN), await site.session(ANN)
    token, stored = link.partition("=")[2], str(await all_rows(site.service.store))
    assert token not in stored and session not in stored
    assert (await Socket.connect(site.http, site.url, token)).welcome == 4401
    assert (await redeem(site, f"#link={session}")).status == 401
    site.service.clock = lambda: MONDAY_NOON + sign_ins.LINK_SECONDS
    assert (await redeem(site, link)).status == 401
    assert (await Socket.connect(site.http, site.url, session)).welcome["name"] == "Ann"
    site.service.clock = lambda: MONDAY_NOON + sign_ins.SESSION_SECONDS
    assert (await Socket.connect(site.http, site.url, session)).welcome == 4401
    await sign_ins.forget_expired(site.service)
    assert (await all_rows(site.service.store))["sign_ins"] == []


async def test_a_sign_in_is_renewed_by_use(site):
    session, day = await site.session(ANN), 24 * 3600
    for days, is_in in ((6, True), (12, True), (19, False)):
        site.service.clock = lambda days=days: MONDAY_NOON + days * day
        welcome = (await Socket.connect(site.http, site.url, session)).welcome
        assert (welcome != 4401) == is_in


@pytest.fixture(autouse=True)
def recheck(monkeypatch, request):
    monkeypatch.setattr(attendance, "RECHECK_SECONDS", getattr(request, "param", 0.05))


async def test_signing_out_ends_that_session_and_its_sockets_and_no_other(site):
    session, other = await site.session(ANN), await site.sit(ANN)
    tabs = [await Socket.connect(site.http, site.url, session) for _ in range(2)]
    for _ in range(2):
        assert (await site.http.post(f"{site.url}sign-out", json={"session": session})).ok
    assert [await one.read() for one in tabs] == [4401, 4401]
    assert (await Socket.connect(site.http, site.url, session)).welcome == 4401
    assert (await other.ask(type="settings", changes={}))["outcome"] == "ok"


async def test_signing_out_everywhere_closes_sockets_that_only_share_the_database(
    database_url, workers
):
    async with (
        open_store(database_url) as here,
        open_store(database_url) as there,
        serving(Service(there, workers)) as site,
    ):
        link, ben = await site.link(ANN), await site.sit(BEN)
        devices = [await site.sit(ANN) for _ in range(2)]
        await sign_ins.sign_out_everywhere(Service(here, workers), ANN.id)
        assert [await one.read() for one in devices] == [4401, 4401]
        assert (await redeem(site, link)).status == 401
        assert (await ben.ask(type="settings", changes={}))["outcome"] == "ok"
        await ben.ws.close()


async def test_deleting_ones_data_ends_links_sessions_and_open_sockets(site):
    link, idle = await site.link(ANN), await site.sit(ANN)
    await privacy.erase(site.service, ANN.id)
    assert await idle.read() == 4401
    assert (await redeem(site, link)).status == 401
    assert "Ann" not in str(await all_rows(site.service.store))


@pytest.mark.parametrize("recheck", [600], indirect=True)
async def test_a_socket_that_is_not_yet_closed_does_not_store_a_deleted_player_again(site):
    busy = await site.sit(ANN)
    await privacy.erase(site.service, ANN.id)
    assert await busy.ask(type="start", kind="computer") == 4401
    assert "Ann" not in str(await all_rows(site.service.store))


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "null", None])
async def test_only_the_tables_own_page_may_post_or_open_the_socket(site, origin):
    link = await site.link(ANN)
    async with aiohttp.ClientSession(headers={"Origin": origin} if origin else {}) as other:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await other.ws_connect(f"{site.url}socket")
        body = {"link": link.partition("=")[2]}
        assert (await other.post(f"{site.url}sign-in", json=body)).status == 403
    assert (await redeem(site, link)).status == 200


@pytest.mark.parametrize(("body", "status"), [("{", 400), ('{"link": 1}', 400), ("x" * 9000, 413)])
async def test_a_bad_sign_in_is_refused(site, body, status):
    assert (await site.http.post(f"{site.url}sign-in", data=body)).status == status


async def test_the_page_may_load_nothing_from_elsewhere_and_be_framed_by_nobody(site):
    policy = (await site.http.get(site.url)).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
