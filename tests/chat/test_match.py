import json

import pytest

from solitaire.rules.records import parse_record
from tests.support.tables import table
from tests.support.tapping import play_simply

OPEN = "1: (KS) 8H | 2: (KD) 9S | 3: (KC) AH | 4: 7C | stock: 2C 4S 9D"
CLEARED, BLOCKED = 41, 1  # deal numbers, for two simple players


@pytest.mark.parametrize(
    ("number", "verdict"), [(CLEARED, "first with all 52 cards home"), (BLOCKED, "is blocked")]
)
async def test_a_whole_match_on_one_message_without_a_ping(club, number, verdict):
    board = await club.match(number)
    game = await play_simply(club, board)

    winner = game.players[game.position.result.winner].name
    assert f"{winner} wins" in board.text and verdict in board.text
    assert [one.id for one in club.messages()] == [board.id]
    assert club.pinged() == [club.bob.id]  # by the challenge
    assert parse_record(json.dumps(await club.bob.export())).last_position() == game.position


async def test_each_match_has_cards_of_its_own(club):
    deals = {(await club.game(await club.match(None))).deal for _ in range(3)}
    assert len(deals) == 3


async def test_the_board_says_whose_turn_it_is_what_the_other_did_and_both_counts(club):
    board = await club.arrange(await club.match(), table("match", OPEN, OPEN))
    assert "Alice to play" in board.text
    assert "It's not your turn" in (await club.bob.tap(board, "Draw")).text
    assert "someone else's match" in (await club.carol.tap(board, "Draw")).text
    await club.alice.tap(board, "A♥ → home")
    await club.alice.tap(board, "Draw")
    assert "Bob to play" in board.text and "Alice **1**" in board.text and "Bob **0**" in board.text
    assert "Alice: A♥ → home (turned K♣), drew 2♣" in board.text


async def test_undo_stops_at_anything_revealed_and_there_are_no_hints_or_exports(club):
    board = await club.arrange(await club.match(), table("match", OPEN, OPEN))
    for label in ("7♣ → 1", "Undo", "8♥ → 2"):
        await club.alice.tap(board, label)
    assert "Undo" not in board.labels and "Hint" not in board.labels
    assert "no undo once a card was turned" in (await club.alice.slash("undo")).text
    assert "no hints in a match" in (await club.alice.slash("hint")).text
    assert "no hints in a match" in (await club.alice.slash("move", moves="h")).text
    assert "until the game is over" in (await club.alice.slash("export")).text


async def test_a_typed_row_stops_at_the_end_of_the_turn(club):
    board = await club.arrange(await club.match(), table("match", OPEN, OPEN))
    assert "A draw ends your turn" in (await club.alice.type_in(board, "d 1 2")).text
    assert "Bob to play" in board.text and "8♥ → 2" in board.labels


async def test_a_match_stays_in_its_channel(club):
    board, other = await club.match(), club.guild.create_text_channel("other")
    before = await club.game(board)
    for command in ("board", "draw", "resign"):
        signpost = await club.alice.slash(command, other)
        assert signpost.private and signpost.button("Go")["url"].endswith(f"/{board.id}")
    assert await club.game(board) == before


async def test_a_player_can_have_a_match_and_a_solo_game_in_one_channel(club):
    board = await club.arrange(await club.match(), table("match", OPEN, OPEN))
    await club.wait(1)
    await club.alice.slash("play", deal="1")
    solo = await club.alice.slash("draw")
    assert "Draw (58)" in solo.labels and "Alice to play" in board.text


async def test_a_player_may_resign_out_of_turn(club):
    await club.arrange(await club.match(), table("match", OPEN, OPEN))
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    (result,) = club.messages()
    assert "Alice wins" in result.text and "Bob resigned" in result.text


async def test_a_match_can_be_resigned_from_another_channel(club):
    board, other = await club.match(), club.guild.create_text_channel("other")
    await club.bob.tap(await club.bob.slash("resign", other), "Resign")
    await club.run_jobs()
    assert "Bob resigned" in board.text and club.messages(other) == []


async def test_counting_against_the_computer_asks_first_and_a_double_rematch_is_one(club):
    board = await club.alice.slash("challenge", level="easy")
    question = await club.alice.tap(board, "Count now")
    assert "to play" in board.text
    await club.alice.tap(question, "Count now")
    result = club.messages()[-1]
    assert "Both agreed" in result.text and (await club.alice.tap(result, "Rematch")).files
    assert "has begun" in (await club.alice.tap(result, "Rematch")).text


async def test_export_does_not_pass_another_game_off_as_the_one_meant(club):
    await club.alice.slash("play", club.guild.create_text_channel("other"), deal="5")
    await club.match()
    await club.match()
    question = await club.alice.slash("export")
    assert not question.files and "elsewhere" in question.labels[0]


async def test_count_now_takes_both(club):
    board = await club.arrange(await club.match(), table("match", OPEN + "| home: 3S", OPEN))
    board = await club.alice.confirm(board, "Count now")
    assert "for your opponent" in (await club.alice.tap(board, "Agree to count")).text
    await club.bob.tap(board, "Play on")
    assert "Count now" in board.labels
    board = await club.bob.confirm(board, "Count now")
    board = await club.alice.confirm(board, "Agree to count")
    assert "Alice wins 3–0**\nBoth agreed" in board.text


@pytest.mark.parametrize(
    ("pace", "setting", "ended"),
    [
        ("relaxed", None, True),
        ("live", None, True),
        ("live", "In relaxed matches", False),
        ("relaxed", "I end my turn myself", False),
    ],
)
async def test_a_turn_with_no_useful_move_is_ended_for_who_wants_it(club, pace, setting, ended):
    if setting:
        await club.bob.prefer(setting)
    idle = "1: (KS) 8H | stock: AS 4S"
    board = await club.arrange(await club.match(pace=pace), table("match", OPEN, idle))
    await club.alice.tap(board, "Draw")
    assert ("Bob: drew A♠ (automatic)" in board.text) == ended
    assert ("Alice to play" in board.text) == ended and "Bob **0**" in board.text


async def test_a_turn_with_no_useful_move_offers_that_setting(club):
    await club.alice.prefer("In relaxed matches")
    board = await club.arrange(await club.match(), table("match", "stock: 4S 5S 6S", OPEN))
    assert "not your turn" in (await club.bob.tap(board, "Always end")).text
    await club.alice.tap(board, "Always end")
    assert not any(label.startswith("Always") for label in board.labels)
    await club.bob.tap(board, "Draw")
    assert "Alice: drew 5♠ (automatic)" in board.text


async def test_a_long_turn_is_told_briefly(club):
    layout = "1: (9D 7C 2H) AH | 2: AS | 3: 8D | stock: 4S"
    board = await club.arrange(await club.match(), table("match", layout, OPEN))
    await club.alice.type_in(board, "2f 1f 1f 13 d")
    assert "Alice: A♠ A♥ 2♥ → home, 7♣ → 3 (turned 9♦), drew 4♠" in board.text


@pytest.mark.parametrize("level", ["easy", "expert"])
async def test_a_whole_match_against_the_computer_is_unrated(club, level):
    board = await club.alice.slash("challenge", opponent=club.me, level=level)
    await club.alice.tap(board, "Draw")
    has_answered = f"{level.capitalize()} computer: " in board.text or "draws only" in board.text
    assert has_answered and "Alice to play" in board.text
    await club.wait(7 * 86_400)
    await play_simply(club, board)
    assert "Unrated" in board.text and club.pinged() == []
    assert "Against the computer" in (await club.alice.slash("stats")).text
    assert "No match has been" in (await club.alice.slash("leaderboard", game="match")).text


async def test_a_result_counts_once_in_this_servers_ratings_and_head_to_head(club):
    await club.both_move(await club.match())
    questions = [await club.bob.slash("resign") for _ in range(2)]
    for question in questions:
        await club.bob.tap(question, "Resign")
    await club.restart()
    ratings = (await club.alice.slash("leaderboard", game="match")).text.splitlines()
    assert "Alice" in ratings[1] and "1 won, 0 lost" in ratings[1] and "Bob" in ratings[2]
    assert "Against Bob: 1 won, 0 lost" in ratings
    assert "Against Alice: 0 won, 1 lost" in (await club.carol.slash("stats", player=club.bob)).text

    guild = club.new_guild()
    abroad = club.join("Alice", guild, user=club.alice.actor.user)
    there = await abroad.slash("leaderboard", guild.create_text_channel("cards"), game="match")
    assert "No match has been" in there.text


async def test_the_end_has_a_result_picture_and_an_animated_replay_at_a_limited_rate(club):
    board = await club.match()
    await (await club.on_turn(board))[0].tap(board, "Draw")
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    (result,) = club.messages()
    assert list(result.files) == ["result.png"]
    for _ in range(5):
        (animation,) = (await club.carol.tap(result, "Replay")).files.values()
        assert animation.startswith(b"GIF89a")
    assert "a lot of replays" in (await club.carol.tap(result, "Replay")).text
