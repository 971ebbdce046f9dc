import pytest

from solitaire.service import limits


async def concede(club, loser):
    await loser.tap(await loser.slash("resign"), "Resign")
    return club.messages()[-1]


async def test_a_challenge_pings_the_friend_and_only_they_can_answer(club):
    call = await club.alice.slash("challenge", opponent=club.bob)
    assert club.pinged() == [club.bob.id]
    assert call.labels == ["Accept", "Decline", "Withdraw", "Guided match"]
    assert "your own challenge" in (await club.alice.tap(call, "Accept")).text
    assert "for someone else" in (await club.carol.tap(call, "Accept")).text
    assert "for someone else" in (await club.carol.tap(call, "Decline")).text
    assert "Only the challenger" in (await club.bob.tap(call, "Withdraw")).text
    await club.bob.tap(call, "Accept")
    assert "to play" in call.text and list(call.files) == ["board.png"]


async def test_a_challenge_can_be_declined_or_withdrawn(club):
    call = await club.alice.slash("challenge", opponent=club.bob)
    await club.bob.tap(call, "Decline")
    assert "declined" in call.text and not call.labels
    call = await club.alice.slash("challenge", opponent=club.carol)
    await club.alice.tap(call, "Withdraw")
    assert "withdrew" in call.text and not call.labels


@pytest.mark.parametrize(("pace", "seconds"), [("live", 900), ("relaxed", 86_400)])
async def test_a_challenge_expires(club, pace, seconds):
    call = await club.alice.slash("challenge", opponent=club.bob, pace=pace)
    await club.wait(seconds - 1)
    assert "Accept" in call.labels
    await club.wait(1)
    assert "expired" in call.text and not call.labels


async def test_nobody_challenges_themselves_or_another_bot(club):
    refusal = await club.alice.slash("challenge", opponent=club.alice)
    assert refusal.private and "can't challenge yourself" in refusal.text
    other = club.join("Other", user=club.env.create_user("other", bot=True))
    assert "doesn't play" in (await club.alice.slash("challenge", opponent=other)).text


async def test_anyone_can_accept_an_open_challenge(club):
    call = await club.alice.slash("challenge")
    assert club.pinged() == []
    assert "already have an open" in (await club.alice.slash("challenge")).text
    await club.carol.tap(call, "Accept")
    assert "Carol **0**" in call.text


async def test_board_brings_back_a_deleted_challenge_without_another_ping(club):
    call = await club.alice.slash("challenge", opponent=club.bob)
    club.env.backend.delete_message(call.channel_id, call.id)
    again = await club.alice.slash("board")
    assert "to play" in (await club.bob.tap(again, "Accept")).text
    assert club.pinged() == [club.bob.id]


async def test_nobody_is_pestered(club):
    call = await club.alice.slash("challenge", opponent=club.bob)
    assert "already challenged" in (await club.alice.slash("challenge", opponent=club.bob)).text
    await club.bob.tap(call, "Decline")
    assert "Give them a moment" in (await club.alice.slash("challenge", opponent=club.bob)).text
    await club.wait(limits.CHALLENGE_PAUSE)
    for _ in range(3):
        await club.alice.tap(await club.alice.slash("challenge", opponent=club.bob), "Withdraw")
    assert "Give them a moment" in (await club.alice.slash("challenge", opponent=club.bob)).text
    assert len(club.pinged()) == 4

    crowd = [club.join(f"Guest {number}") for number in range(6)]
    received = [await one.slash("challenge", opponent=club.bob) for one in crowd]
    sent = [await club.carol.slash("challenge", opponent=one) for one in crowd]
    assert (
        [one.private for one in received] == [one.private for one in sent] == [*[False] * 5, True]
    )


async def test_rematches_keep_the_colours_and_a_running_score_with_its_draws(club):
    await club.match()
    first = await concede(club, club.bob)
    offer = await club.bob.tap(first, "Rematch")
    assert "**Bob** challenges you to a rematch" in offer.text and "Alice leads 1–0" in offer.text
    assert club.pinged()[-1] == club.alice.id
    assert "your own" in (await club.bob.tap(offer, "Accept")).text
    assert "Only the challenger" in (await club.alice.tap(offer, "Withdraw")).text
    await club.alice.tap(offer, "Accept")
    assert "🔵 Alice **0** · 🔶 Bob **0**" in offer.text
    result = await concede(club, club.alice)
    assert "Level at 1–1" in result.text
    await club.alice.tap(first, "Rematch")
    board = await club.bob.tap(result, "Rematch")
    board = await club.alice.confirm(board, "Count now")
    board = await club.bob.confirm(board, "Agree to count")
    assert "Level at 1–1, with 1 draw" in (await club.bob.tap(board, "Rematch")).text


async def test_only_a_no_to_a_rematch_holds_a_rematch_back(club):
    await club.match()
    await club.bob.tap(await club.alice.slash("challenge", opponent=club.bob), "Decline")
    result = await concede(club, club.bob)
    await club.bob.tap(await club.alice.tap(result, "Rematch"), "Decline")
    assert "Give them a moment" in (await club.alice.tap(result, "Rematch")).text


async def test_a_match_can_have_a_thread(club):
    signpost = await club.match(thread=True)
    (thread,) = club.channel.threads
    (board,) = club.messages(thread)
    assert signpost.button("Go")["url"].endswith(f"/{thread.id}")
    first, _ = await club.on_turn(board)
    assert "drew" in (await first.slash("draw", thread)).text


async def test_without_the_permission_for_a_thread_the_match_stays_in_the_channel(club):
    await club.deny(club.channel, "create_public_threads")
    assert "couldn't open a thread" in (await club.match(thread=True)).text
    assert "to play" in club.messages()[-1].text


async def test_a_second_challenge_says_where_the_first_one_waits(club):
    other = await club.channel_without()
    await club.alice.slash("challenge", opponent=club.bob)
    refusal = await club.alice.slash("challenge", other, opponent=club.bob)
    assert f"in <#{club.channel.id}>" in refusal.text
