"""What Discord loses, and a clock that is set back."""

import pytest

from solitaire.service import limits
from solitaire.service.addresses import Shards
from solitaire.service.dailies import schedules
from solitaire.service.games.displays import display_of
from tests.chat.test_pace import DAY, HOUR, last_chance, match, reminders
from tests.support.dailies import stock_dailies


def syncs(club):
    return sum(one.method == "PUT" and "commands" in one.path for one in club.env.http_requests)


async def test_commands_are_synced_only_when_discords_list_differs(club):
    client = club.bot.client
    ours = [one.to_dict(client.tree) for one in client.tree.get_commands()]
    before = syncs(club)
    await club.restart()
    assert syncs(club) == before

    renamed = [one | {"description": "Other"} if "description" in one else one for one in ours]
    no_options = [one | {"options": []} for one in ours]
    for_all = [one | {"default_member_permissions": None} for one in ours]
    everywhere = [one | {"contexts": [0, 1]} for one in ours]
    for theirs in ([], ours[1:], renamed, no_options, for_all, everywhere):
        await club.bot.client.http.bulk_upsert_global_commands(client.application_id, theirs)
        before = syncs(club)
        await club.restart()
        await club.bot.client.register_commands()
        assert syncs(club) == before + 1
        assert len(await club.bot.client.tree.fetch_commands()) == len(ours)


async def test_only_a_servers_own_commands_stay_out_of_direct_messages(club):
    client = club.bot.client
    listed = await client.http.get_global_commands(client.application_id)
    others = {one["name"]: one["contexts"] for one in listed if one["contexts"] != [0, 1]}
    assert others == {
        "setup": [0],
        "leaderboard": [0],
        "champions": [0],
        "remove-results": [0],
        "void-result": [0],
        "tournament": [0],
    }


async def test_a_challenge_has_text_for_its_notification_and_becomes_a_board(club):
    call = await club.alice.slash("challenge", opponent=club.bob)
    assert f"<@{club.bob.id}>, **Alice** challenges you" in call.handle.content
    await club.bob.tap(call, "Accept")
    assert not call.handle.content and "to play" in call.text


async def test_a_rate_takes_no_notice_of_the_clock(club):
    for _ in range(limits.NEW_GAMES.burst - 1):
        club.service.spend(limits.NEW_GAMES, club.alice.id)
    await club.set_clock_back(HOUR)
    assert (await club.alice.slash("play", deal="1")).files
    assert "10 s" in (await club.alice.slash("play", deal="1")).text
    await club.wait(10)
    assert (await club.alice.slash("play", deal="1")).files


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_clock_that_is_set_back_leaves_no_deadline_far_off(club, while_down):
    board = await match(club)
    call = await club.carol.slash("challenge")
    await (club.restart(down=-HOUR) if while_down else club.set_clock_back(HOUR))
    assert f"<t:{club.now + 120}:R>" in board.text and f"<t:{club.now + 900}:R>" in call.text
    await club.wait(60)
    assert len(reminders(club)) == 1
    await club.wait(60)
    assert "(automatic)" in board.text


async def test_nor_a_redraw_a_post_or_a_pause_after_a_decline(club):
    await stock_dailies(club.store, days=1)
    await club.bob.tap(await club.alice.slash("challenge", opponent=club.bob), "Decline")
    board = await club.alice.slash("play", deal="1")
    await club.run_jobs()
    await club.join("Admin", admin=True).slash("setup", games="double")
    assert await schedules.post_due_cards(club.service, Shards())
    async with club.store.write() as tables:
        await tables.displays.outdate(board.game_id, club.now)
    await club.set_clock_back(HOUR)
    assert "It can be won" in club.messages()[-1].text
    assert (await display_of(club.service, board.game_id)).due_at is None
    assert "Accept" in (await club.alice.slash("challenge", opponent=club.bob)).labels


async def test_a_servers_outage_stops_its_clocks_and_no_others(club):
    guild = club.new_guild()
    channel = guild.create_text_channel("cards")
    call = await club.join("Dan", guild).slash("challenge", channel)
    board = await match(club)
    await club.wait(50)
    # simcord has no outages. The loopback's test has the gateway's own events.
    lost = club.bot.client.get_guild(club.guild.id)
    lost.unavailable = True
    await club.bot.client.on_guild_unavailable(lost)
    for seconds in (10, HOUR, 10):
        await club.wait(seconds)
    assert "expired" in call.text and not reminders(club)
    lost.unavailable = False
    await club.run_jobs()
    assert f"<t:{club.now + 70}:R>" in board.text
    await club.wait(70)
    assert "(automatic)" in board.text


async def test_a_match_whose_thread_refuses_its_warning_moves_to_where_board_is_run(club):
    await club.match(3, thread=True, pace="relaxed")
    (thread,) = club.channel.threads
    assert "stays there" in (await club.alice.slash("board")).text
    for method in ("POST", "PATCH"):
        path = f"/channels/{thread.id}/*"
        club.env.inject_error(method, path, status=403, code=160005, times=None)
    for _ in range(5):
        await club.wait(DAY)
    board = await club.alice.slash("board")
    assert not board.private and "to play" in board.text
    await club.run_jobs()
    assert "the match ends" in reminders(club)[0]


@pytest.mark.parametrize(("wait", "says"), [(HOUR, "your turn"), (22 * HOUR, "You forfeit")])
async def test_a_reminder_follows_the_board_without_another_ping(club, wait, says):
    await last_chance(club)
    await club.wait(wait)
    (before,), pinged = reminders(club), club.pinged()
    board = await club.bob.slash("board")
    (after,) = reminders(club)
    assert says in after and after == f"{before.rpartition('/')[0]}/{board.id}"
    assert club.pinged() == pinged


async def test_a_board_comes_down_at_most_once_a_minute(club):
    board = await match(club, pace="relaxed")
    moved = []
    for player in (club.alice, club.bob) * 2:
        for _ in range(6):
            await club.carol.actor.send(club.channel, "chat")
        old, board = board, await player.tap(board, "Draw")
        moved.append(board.id != old.id)
        await club.wait(20)
    assert moved == [True, False, False, True]
