"""An ending says what happened, and to whom."""

import json

import pytest

from render.pictures.posters import draw_result
from solitaire.rules.records import parse_record
from solitaire.rules.view import view_of
from tests.support.tables import table

OPEN = "1: (KS) 8H | 2: (KD) 9S | 3: (KC) AH | 4: 7C | stock: 2C 4S 9D"
DAY = 86_400


async def count(club, board):
    board = await club.alice.confirm(board, "Count now")
    return await club.bob.confirm(board, "Agree to count")


async def test_a_stall_is_counted_down_and_never_called_blocked(club):
    for player in (club.alice, club.bob):
        await player.prefer("I end my turn myself")
    board, told = await club.match(3), []
    while "to play" in board.text:
        told.append(next((line for line in board.text.splitlines() if "⏳" in line), ""))
        await (await club.on_turn(board))[0].tap(board, "Draw")
    assert len(told) == 50 and not any(told[:45])
    assert [line.split()[1] for line in told[45:]] == ["**5", "**4", "**3", "**2", "**The"]
    assert board.text.startswith("**A draw, 0–0**") and "It is a stall" in board.text
    assert "Stalled" in board.alt and "blocked" not in (board.text + board.alt).lower()
    assert parse_record(json.dumps(await club.bob.export())).last_position().result.end == "blocked"


async def test_a_game_with_no_way_on_is_called_blocked(club):
    dead = "rest: (KS) 5S | stock: 9S 9C"
    board = await club.arrange(await club.match(), table("match", dead, dead))
    await club.alice.tap(board, "Draw")
    assert "The game is blocked" in board.text and "stall" not in board.text


async def test_each_leg_has_a_result_that_stays_and_the_totals_decide(club):
    board = await club.match(legs=2)
    game_id = board.game_id
    await club.arrange(board, table("match", OPEN + "| home: 3S", OPEN))
    await club.alice.tap(board, "A♥ → home")
    board = await count(club, board)
    leg, second = club.messages()
    assert "**Leg 1 of 2 is over** · 🔵 Alice **4** · 🔶 Bob **0**" in leg.text and leg.files
    assert "Alice leads" in leg.text and "Alice: A♥ → home" in leg.text and not leg.labels
    assert second.id == board.id and "both legs 4–0" in board.text
    assert "both legs are over" in (await club.alice.slash("export")).text

    await club.arrange(board, table("match", OPEN + "| home: AS", OPEN + "| home: 3D"))
    board = await count(club, board)
    verdict, how, totals, legs, *_ = board.text.splitlines()
    assert (verdict, how) == ("**🔵 Alice wins 5–3**", "Both agreed to count.")
    assert totals == "🔵 Alice **5** · 🔶 Bob **3** · both legs"
    assert board.alt.startswith("Alice wins 5–3. Counted.")
    assert legs == "Leg 1: 4–0 · Leg 2: 1–3" and [one.id for one in club.messages()] == [
        leg.id,
        board.id,
    ]
    assert "best 4 home" in (await club.alice.slash("stats")).text

    one, two = map(parse_record, (await club.alice.slash("export")).files.values())
    assert one.deal.hands == two.deal.hands[::-1] and one.deal == (await club.game(game_id)).deal
    assert [record.extra["leg"] for record in (one, two)] == [1, 2]
    assert two.extra["match"] == {"totals": [5, 3], "winner": 0, "by": "agreement"}


async def test_a_replay_says_which_leg_it_is_and_who_won_the_match(club):
    board = await count(club, await club.match(legs=2))
    await club.alice.tap(await club.alice.slash("resign"), "Resign")
    await club.carol.tap(club.messages()[-1], "Replay")
    for leg, replay in enumerate(club.carol.answers, 1):
        assert f"Leg {leg} of 2" in replay.text and "Bob won the match" in replay.text
    assert len(club.carol.answers) == 2 and not board.exists


async def test_a_leg_that_ends_with_a_missed_turn_is_told_once(club):
    dead = "rest: (KS) 5S | stock: 9S 9C"
    await club.arrange(await club.match(legs=2), table("match", dead + "| home: 2H", dead))
    await club.wait(120)
    await club.restart()
    leg, board = club.messages()
    assert "Leg 1 of 2 is over" in leg.text and "Alice: drew 9♠ (automatic)" in leg.text
    await (await club.on_turn(board))[0].tap(board, "Draw")
    assert [one.id for one in club.messages()] == [leg.id, board.id]


async def test_the_result_picture_has_the_winners_name(club):
    board = await club.match()
    cards = view_of((await club.game(board)).position)
    await club.alice.tap(await club.alice.slash("resign"), "Resign")
    (result,) = club.messages()
    assert "Alice 0, Bob 0" in result.alt
    assert result.files["result.png"] == draw_result(
        cards, "Resigned", [], winner=1, names=["", "Bob"]
    )


@pytest.mark.parametrize(("pace", "turn"), [("live", 60), ("relaxed", DAY)])
async def test_a_match_that_both_walked_away_from_has_no_result(club, pace, turn):
    board = await club.arrange(await club.match(pace=pace), table("match", OPEN, OPEN))
    while "to play" in club.messages()[0].text:
        last_words = club.messages()[-1].text
        await club.wait(turn)
    assert "You have both been away" in last_words
    assert "**No result**\nBoth players were away" in board.text and "Ratings" not in board.text
    assert "No finished games" in (await club.bob.slash("stats")).text


async def test_a_match_is_rated_only_once_both_have_moved(club):
    board = await club.arrange(await club.match(), table("match", OPEN, OPEN))
    await club.alice.tap(board, "Draw")
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    assert "Alice wins" in club.messages()[-1].text and "Unrated" in club.messages()[-1].text
    assert "No match has been" in (await club.alice.slash("leaderboard", game="match")).text


async def test_turns_without_a_move_are_one_line_next_to_the_buttons(club):
    idle = "1: (KS) 8H | stock: 5S 6S AS"
    start = table("match", "1: AH | 2: 8C | stock: 5D 5H AD 3C 3S 3H", idle + " 3D 3H 3S")
    board = await club.arrange(await club.match(), start)
    await club.alice.tap(board, "A♥ → home")
    _, picture, below = [part for part in board.layout if part["type"] != 1]
    assert picture["type"] == 12 and len(below["content"].splitlines()) == 3
    assert [line.split(" · due")[0] for line in board.text.splitlines()[1:]] == [
        "6 turns of draws only: 🔵 5♦ 5♥ A♦ (automatic) · 🔶 5♠ 6♠ A♠ (automatic)",
        "🔵 Alice **1** · 🔶 Bob **0**",
        "**🔵 Alice to play**",
    ]


async def test_a_long_turn_names_every_card(club):
    spades = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
    board = await club.arrange(await club.match(), table("match", f"1: {spades} | stock: 4D", OPEN))
    await club.alice.tap(board, "All home")
    assert "A♠ 2♠ 3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠ → home" in board.text
