import pytest

from solitaire.service.addresses import NO_SERVER, Address
from solitaire.service.games.displays import display_of
from tests.support.service import match as start_match
from tests.support.tables import table

pytestmark = pytest.mark.slow

HOUR, DAY = 3600, 86_400
LAYOUT = "1: (KS) 8H | 2: (KD) 9S | 4: 7C | stock: 2C 4S 9D 5H 6H 3D 4D 5D 9H TH JH 2D"


async def match(club, **options):
    return await club.arrange(await club.match(**options), table("match", LAYOUT, LAYOUT))


async def last_chance(club):
    """A relaxed match in which Alice has missed a turn, and has just got the next."""
    board = await match(club, pace="relaxed")
    await club.wait(DAY)
    await club.bob.tap(board, "Draw")
    assert "🔵 2♣ (automatic)" in board.text and "or forfeit" in board.text
    return board


def reminders(club):
    return [one.text for one in club.messages() if "it's your turn" in one.text]


async def miss_turn(club):
    await club.wait(60)
    await club.wait(60)


async def test_progress_restarts_a_live_clock_and_other_moves_do_not(club):
    board = await match(club)
    deadline = club.now + 120
    await club.wait(30)
    for label in ("7♣ → 1", "Undo"):
        await club.alice.tap(board, label)
        assert f"<t:{deadline}:R>" in board.text
    await club.alice.tap(board, "8♥ → 2")
    assert f"<t:{club.now + 120}:R>" in board.text


async def test_a_missed_live_turn_is_drawn_and_the_third_in_a_row_forfeits_after_a_warning(club):
    board = await match(club)
    for _ in range(2):
        await miss_turn(club)
        assert "Bob to play" in board.text and "(automatic)" in board.text
        await club.bob.tap(board, "Draw")
    await club.wait(60)
    (warning,) = reminders(club)
    assert "You forfeit" in warning and f"<@{club.alice.id}>" in warning
    await club.wait(60)
    assert "Bob wins" in board.text and "ran out of time" in board.text
    assert reminders(club) == []


async def test_the_fifth_missed_turn_in_all_forfeits(club):
    board = await match(club)
    for _ in range(4):
        await miss_turn(club)
        for player in (club.bob, club.alice, club.bob):
            await player.tap(board, "Draw")
    assert "or forfeit" in board.text
    await miss_turn(club)
    assert "Bob wins" in board.text


async def test_a_relaxed_turn_gets_one_ping_then_a_warning_in_its_place_and_then_forfeits(club):
    board = await last_chance(club)
    await club.wait(10 * HOUR)
    await club.wait(11 * HOUR)
    (ping,) = reminders(club)
    assert ping.endswith(f"/{board.id}") and club.pinged() == [club.bob.id, club.alice.id]
    await club.wait(HOUR)
    (warning,) = reminders(club)
    assert "You forfeit" in warning
    await club.wait(2 * HOUR)
    assert "Bob wins" in board.text


async def test_a_late_warning_moves_the_deadline(club):
    board = await last_chance(club)
    await club.wait(2 * DAY)
    assert f"<t:{club.now + 2 * HOUR}:R>" in board.text and "forfeit" in reminders(club)[0]
    await club.wait(2 * HOUR)
    assert "Bob wins" in board.text


async def test_nobody_forfeits_while_the_warning_cannot_be_sent(club):
    board = await last_chance(club)
    await club.deny(club.channel, "send_messages")
    for _ in range(3):
        await club.wait(DAY)
    assert "nobody forfeits" in board.text and (await club.game(board)).status == "running"
    await club.deny(club.channel)
    await club.wait(DAY)
    assert "nobody forfeits" not in board.text and "You forfeit" in reminders(club)[0]


async def test_without_send_messages_the_challenger_is_told_and_a_click_carries_the_ping(club):
    await club.deny(club.channel, "send_messages")
    assert "Send Messages" in (await club.alice.slash("challenge", opponent=club.bob)).text
    board = await club.bob.tap(club.messages()[0], "Accept")
    await club.wait(60)
    assert len(reminders(club)) == 1
    await club.wait(60)
    assert "(automatic)" in board.text


async def test_refused_pings_do_not_hold_back_the_board(club):
    board = await match(club)
    await club.deny(club.channel, "send_messages")
    for _ in range(4):
        await club.restart()
        await club.wait(91)
        await (await club.on_turn(board))[0].tap(board, "Draw")
    await miss_turn(club)
    assert "(automatic)" in board.text


async def test_progress_takes_a_warning_back(club):
    board = await match(club)
    for _ in range(2):
        await miss_turn(club)
        await club.bob.tap(board, "Draw")
    await club.wait(60)
    await club.alice.tap(board, "8♥ → 2")
    assert reminders(club) == []


async def test_a_forfeit_brings_a_buried_board_down_and_board_finds_the_result(club):
    await last_chance(club)
    await club.wait(22 * HOUR)
    for _ in range(6):
        await club.carol.actor.send(club.channel, "chat")
    await club.wait(2 * HOUR)
    assert "Bob wins" in club.messages()[-1].text
    assert "Bob wins" in (await club.bob.slash("board")).text


async def test_a_match_whose_channel_is_deleted_ends_without_a_result(club):
    other, game_id = club.guild.create_text_channel("other"), (await match(club)).game_id
    club.env.backend.delete_channel(club.channel.id)
    await club.restart()
    await club.wait(60)
    game = await club.game(game_id)
    assert (game.status, game.wake_at) == ("over", None)
    assert "No finished games" in (await club.bob.slash("stats", other)).text


async def test_a_ping_goes_when_the_player_has_moved(club):
    board = await match(club)
    await club.wait(60)
    assert len(reminders(club)) == 1
    await club.alice.tap(board, "Draw")
    assert reminders(club) == []


async def test_with_pings_off_the_warning_still_comes_but_mentions_nobody(club):
    await club.alice.prefer("Never ping me")
    await last_chance(club)
    await club.wait(HOUR)
    assert reminders(club) == []
    await club.wait(21 * HOUR)
    assert "You forfeit" in reminders(club)[0] and club.alice.id not in club.pinged()


@pytest.mark.parametrize("down", [5, 3 * DAY])
async def test_downtime_in_the_middle_of_a_turn_counts_against_nobody(club, down):
    board = await match(club)
    await club.alice.tap(board, "7♣ → 1")
    await club.wait(50)
    await club.restart(down)
    assert f"<t:{club.now + 70}:R>" in board.text and "Undo" in board.labels
    await club.wait(69)
    assert "Alice to play" in board.text
    await club.wait(1)
    assert "Bob to play" in board.text


async def test_a_buried_board_comes_down_when_the_turn_ends(club):
    board = await match(club)
    for _ in range(6):
        await club.carol.actor.send(club.channel, "chat")
    assert (await club.alice.tap(board, "7♣ → 1")).id == board.id
    new = await club.alice.tap(board, "Draw")
    assert not board.exists and club.messages()[-1].id == new.id


async def test_a_board_stays_once_the_talk_below_it_is_purged(club):
    board = await match(club)
    talk = [await club.carol.actor.send(club.channel, "chat") for _ in range(6)]
    club.env.backend.bulk_delete_messages(board.channel_id, [one.id for one in talk])
    await club.env.settle()
    await club.alice.tap(board, "Draw")
    assert board.exists and "Bob to play" in board.text


@pytest.mark.parametrize("fate", ["buried", "deleted"])
async def test_a_ping_leads_to_a_board_that_can_be_seen(club, fate):
    board = await match(club)
    if fate == "deleted":
        club.env.backend.delete_message(board.channel_id, board.id)
    for _ in range(6 * (fate == "buried")):
        await club.carol.actor.send(club.channel, "chat")
    await club.wait(60)
    new, ping = club.messages()[-2:]
    assert not board.exists and "Alice to play" in new.text and ping.text.endswith(f"/{new.id}")


async def test_a_buried_board_stays_for_a_tap_that_makes_no_move(club):
    board = await match(club)
    await club.alice.tap(board, "Draw")
    for _ in range(6):
        await club.carol.actor.send(club.channel, "chat")
    assert (await club.bob.tap(board, "Count now")).private and board.exists


async def test_the_pause_after_refused_warnings_ends_with_the_turn(club):
    board = await last_chance(club)
    await club.deny(club.channel, "send_messages")
    for _ in range(16):
        await club.wait((await display_of(club.service, board.game_id)).due_at - club.now)
    await club.deny(club.channel)
    await club.alice.tap(board, "Draw")
    await club.wait(300)
    assert f"<@{club.bob.id}>" in reminders(club)[0]


async def test_a_typed_row_asks_no_question_once_the_turn_has_ended_by_itself(club):
    start = table("match", "1: KH | 2: AS | stock: 2C AD 9D", "1: (5D) AH | stock: 2D 9S")
    board = await club.arrange(await club.match(pace="relaxed"), start)
    note = await club.alice.type_in(board, "2 f, kh")
    assert "your turn was ended for you" in note.text and "Bob to play" in board.text


async def test_a_clock_outside_chat_runs_without_the_gateway_and_stops_with_the_bot(club):
    in_chat = await club.match()
    outside = await start_match(club.service, at=Address(NO_SERVER, None))
    club.bot.client.connected.clear()
    for _ in range(13):
        club.now += 10
        await club.bot.scheduler.run_frequent()
    assert (await club.game(in_chat)).details.line.last == "deal"
    missed = await club.service.game(outside.id)
    assert missed.details.line.last == "missed"
    await club.restart(down=3600)
    later = await club.service.game(outside.id)
    assert (later.version, later.wake_at) == (missed.version, missed.wake_at + 3600)
