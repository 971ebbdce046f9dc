"""A tournament from the table's start page."""

import json

from solitaire.service.players.model import SignIn
from solitaire.service.players.sign_ins import begin_session
from tests.support.tournaments import CROWD, entered, lower_ids_win, next_round, woken
from tests.support.web import Socket


async def lobby_with(socket, words):
    while words not in (page := json.dumps(await socket.until("lobby"), ensure_ascii=False)):
        assert page.startswith("{"), "the socket was closed"
    return page


async def test_it_is_joined_from_its_channel_and_leads_from_round_to_round(site):
    service, player = site.service, CROWD[0]
    tournament = await entered(service, CROWD[1:4], format="swiss")
    join = {"type": "tournament", "game": str(tournament.id), "act": "join"}

    async def coming_from(channel_id):
        session = await begin_session(service, SignIn(player, 1, None, channel_id))
        return await Socket.connect(site.http, site.url, session)

    assert (await (await coming_from(11)).ask(**join))["outcome"] == "refused"
    socket = await coming_from(tournament.address.channel_id)
    await socket.ws.send_json({"type": "lobby"})
    assert json.dumps(join) in await lobby_with(socket, "Swiss tournament")
    assert (await socket.ask(**join))["outcome"] == "ok"
    assert (await socket.ask(**join | {"act": "start"}))["outcome"] == "refused"

    for _ in range(2):
        tournament = await next_round(service, tournament)
        while not (calls := (await socket.until("calls"))["calls"]):
            pass
        assert calls[0]["game"] == str(tournament.game_of(player.id))
        await lower_ids_win(service, tournament)
        await socket.ask(type="open", game=calls[0]["game"])
        assert (await socket.press("Standings"))["outcome"] == "ok"
        tournament = await woken(service, tournament)
        page = await lobby_with(socket, "champion" if tournament.status == "over" else "begins")
    assert f'"1. {player.name}", "detail": ["2 points"]' in page
