"""A post is sent once, wherever the bot is killed."""

import pytest

from data.tables import displays, posts
from solitaire.service.matches.challenges import challenge
from solitaire.service.matches.model import Terms as MatchTerms
from solitaire.service.players.model import Player, Request
from solitaire.service.races import entering
from solitaire.service.races.model import Terms
from tests.support.history import all_rows


@pytest.mark.parametrize("is_race", [True, False])
async def test_what_is_called_at_the_table_is_posted_once_though_its_id_was_lost(club, is_race):
    request = Request(77, Player(club.alice.id, "Alice"), club.guild.id, club.channel.id)
    if is_race:
        await entering.call(club.service, request, Terms("simultaneous"))
    else:
        await challenge(club.service, request, Player(club.bob.id, "Bob"), MatchTerms())

    stored, send = {}, club.bot.client.sender.post

    async def remember_and_send(*arguments):
        stored.update(await all_rows(club.store))
        return await send(*arguments)

    club.bot.client.sender.post = remember_and_send
    await club.run_jobs()
    (message,) = club.messages()
    async with club.store.write() as tables:  # as a kill just after the request leaves them
        for table in (posts, displays):
            await tables.connection.execute(table.delete())
            for row in stored[table.name]:
                await tables.connection.execute(table.insert(), row._asdict())
    if is_race:
        await entering.join(club.service, Player(club.bob.id, "Bob"), request.id)
    await club.restart(down=600)

    assert [one.id for one in club.messages()] == [message.id]
    assert ("Alice, Bob" if is_race else "challenges you") in message.text
    sent = [
        one
        for one in club.env.http_requests
        if one.path.endswith("/messages") and one.method == "POST"
    ]
    assert len(sent) == 1
