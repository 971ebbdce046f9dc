import json

import pytest

from bot.host.workers import Workers
from solitaire.rules.deals import numbered_deal
from solitaire.rules.records import parse_record
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service import limits
from solitaire.solver.search.solving import solve
from tests.support.tables import after, table
from tests.support.tapping import follow_line

SMALL = "1: (KS) 8H | 2: (KD) 7C | 3: 9S | 4: (KC) 5D | stock: 2C 4S | waste: QD"


def first_won(game):
    for number in range(1, 20):
        if line := solve(numbered_deal(SOLO_VARIANTS[game], number).start(), nodes=20_000).moves:
            return number, line
    raise AssertionError("no deal was won")


@pytest.mark.parametrize("game", ["double", "milligan-harp"])
@pytest.mark.slow
async def test_a_whole_game_is_won_on_one_message(club, game):
    number, line = first_won(game)
    board = await club.alice.slash("play", game=game, deal=str(number))
    ended = await follow_line(club.alice, board, line)

    assert "Solved!" in board.text and "104 of 104 home" in board.text
    assert list(board.files) == ["result.png"]
    assert [one.id for one in club.messages()] == [board.id]
    record = parse_record(json.dumps(await club.alice.export()))
    assert record.last_position() == ended.position
    assert f"{ended.deal.variant.name}: 1 of 1 won" in (await club.alice.slash("stats")).text


@pytest.mark.parametrize("game", SOLO_VARIANTS)
async def test_each_game_starts_with_a_picture_and_keeps_draw_and_undo_in_place(club, game):
    board = await club.alice.slash("play", game=game, deal="7")
    assert (await club.game(board)).deal == numbered_deal(SOLO_VARIANTS[game], 7)
    assert board.files["board.png"].startswith(b"\x89PNG") and "Column 1" in board.alt

    def last_row():
        return [one["label"].split()[0] for one in board.parts(1)[-1]["components"]]

    row, picture = last_row(), board.files
    assert row == ["Deal" if SOLO_VARIANTS[game].deals_rows else "Draw", "Undo", "Hint"]
    await club.alice.tap(board, row[0])
    assert last_row() == row and "Undo" in board.labels and board.files != picture
    assert "Tips" in (await club.alice.slash("rules")).text


async def test_play_deals_a_winnable_game_and_explains_only_the_first(club):
    first = await club.alice.slash("play")
    assert "winnable" in first.text and "Build columns down" in first.text
    assert "Build columns down" not in (await club.alice.slash("play")).text


async def test_deals_found_ahead_serve_once_each_while_the_solver_is_away(club):
    await club.alice.slash("play")
    (job,) = (job for job in club.bot.scheduler.jobs if job.name == "spare deals")
    while await club.bot.scheduler.run(job):
        pass
    with Workers() as club.service.workers:
        club.service.workers.search.close()
        boards = [await club.alice.slash("play") for _ in range(5)]
    assert ["winnable" in board.text for board in boards] == [True] * 4 + [False]
    assert len({(await club.game(board)).deal for board in boards}) == 5


async def test_useful_moves_are_buttons_and_the_others_are_in_the_menu(club):
    board = await club.solo(table("klondike", "1: (KS) 8H 7C | 2: 8D | 3: (KD) 9S | stock: 2C"))
    assert [one for one in board.labels if "→" in one] == ["8♥ → 3", "8♦ → 3"]
    await club.alice.choose(board, "7♣ → 2")
    assert "7♣ → 2" in board.text


async def test_undo_takes_back_a_move_with_the_safe_cards_that_followed_and_redo_returns(club):
    start = table("klondike", "1: (KS AD) 8H | 2: 9S | stock: 2C 5H")
    board = await club.solo(start)
    await club.alice.tap(board, "8♥ → 2")
    assert "A♦ went home" in board.text
    await club.alice.tap(board, "Undo")
    assert (await club.game(board)).position == start and "Undo" not in board.labels
    await club.alice.tap(board, "Redo")
    assert (await club.game(board)).position == after(start, "1-2 1-f")


async def test_safe_cards_stay_for_a_player_who_turned_that_off(club):
    await club.alice.prefer("I send them home myself")
    board = await club.solo(table("klondike", "1: (KS AD) 8H | 2: 9S | stock: 2C 5H"))
    await club.alice.tap(board, "8♥ → 2")
    assert "A♦ → home" in board.labels


async def test_an_export_holds_the_line_that_stands(club):
    board = await club.alice.slash("play", game="klondike", deal="1")
    for label in ("Draw", "Draw", "Draw", "Undo"):
        await club.alice.tap(board, label)
    record = await club.alice.export()
    assert (record["moves"], record["undos"]) == (["d", "d"], 1)


async def test_a_typed_move_brings_the_board_down_and_leaves_no_copy(club):
    old = await club.solo(table("klondike", SMALL))
    new = await club.alice.slash("move", moves="7♣ 1")
    assert "7♣ → 1" in new.text and not old.exists
    newer = await club.alice.slash("board")
    assert [one.id for one in club.messages()] == [newer.id]


async def test_a_row_stops_at_its_first_illegal_move_and_says_what_was_played(club):
    board = await club.solo(table("klondike", SMALL))
    note = await club.alice.type_in(board, "2 1, 4 3, d")
    assert note.private and "Played: 7♣ → 1" in note.text and "5♦ needs a black 6" in note.text
    assert "Draw (2)" in board.labels


async def test_text_with_two_meanings_gets_buttons(club):
    board = await club.solo(table("double", "1: (KS) 7C | 2: (KS) 7C | 3: 8D | stock: 5H"))
    game_id = board.game_id
    question = await club.alice.slash("move", moves="7c 3")
    assert question.private and question.labels == ["7♣ from 1 → 3", "7♣ from 2 → 3"]
    await club.alice.tap(question, "7♣ from 2")
    assert not question.exists
    assert str((await club.game(game_id)).recent[0].move) == "2-3"


async def test_autocomplete_offers_legal_moves_that_begin_like_the_text(club):
    await club.solo(table("klondike", SMALL))
    assert [one["value"] for one in await club.alice.suggestions()] == ["d", "1-3", "2-1"]
    assert [one["value"] for one in await club.alice.suggestions("8")] == ["1-3"]
    assert await club.bob.suggestions() == []


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2 3", "7♣ needs a red 8"),
        ("2 5", "Only a King can fill an empty column"),
        ("9 1", "There is no column 9"),
        ("undo", "There is nothing to undo"),
        ("@everyone **x**", "I can't read"),
        ("d " * 300, "too long"),
    ],
)
async def test_a_refusal_is_private_says_why_and_changes_nothing(club, typed, reason):
    board = await club.solo(table("klondike", SMALL))
    before = await club.game(board)
    refusal = await club.alice.slash("move", moves=typed)
    assert refusal.private and reason in refusal.text
    assert await club.game(board) == before and board.exists


async def test_refusals_outside_the_rules(club):
    assert "no game going" in (await club.alice.slash("draw")).text
    assert "whole number" in (await club.alice.slash("play", deal="-1")).text
    board = await club.alice.slash("play", deal="1")
    refusal = await club.bob.tap(board, "Draw")
    assert refusal.private and "someone else's game" in refusal.text
    assert "Draw (59)" in board.labels


async def test_resigning_asks_first(club):
    board = await club.alice.slash("play", deal="1")
    await club.alice.tap(await club.alice.slash("resign"), "Keep playing")
    assert (await club.game(board)).status == "running"
    first, second = [await club.alice.tap(board, "Resign") for _ in range(2)]
    await club.alice.tap(first, "Resign")
    assert "Resigned" in club.messages()[-1].text
    assert "This game is over" in (await club.alice.tap(second, "Resign")).text
    assert (await club.alice.export())["ended"] == {"by": "resignation", "winner": None}


async def test_a_question_that_the_game_has_outrun_moves_nothing(club):
    board = await club.alice.slash("play", deal="1")
    await club.alice.slash("play", game="klondike", deal="1")
    other = club.guild.create_text_channel("other")
    question, game_id = await club.alice.slash("draw", other), board.game_id
    await club.alice.tap(board, "Draw")
    assert "nothing was changed" in (await club.alice.tap(question, "Solo Double")).text
    assert len((await club.game(game_id)).position.layout.stock) == 58


async def test_a_double_tap_on_new_deal_starts_one_game(club):
    await club.alice.slash("play", game="klondike", deal="1")
    await club.alice.tap(await club.alice.slash("resign"), "Resign")
    (result,) = club.messages()
    new = await club.alice.tap(result, "New deal")
    assert (await club.alice.tap(result, "New deal")).text.endswith(f"/{new.id}")


async def test_a_row_that_fails_half_way_shows_what_was_played(club):
    board = await club.alice.slash("play", deal="1")
    with Workers() as club.service.workers:
        pass  # closed, so the hint fails
    note = await club.alice.type_in(board, "d d h")
    assert "could not do the rest" in note.text and "Draw (57)" in board.labels


async def test_a_move_that_could_not_be_stored_is_not_shown(club):
    board = await club.alice.slash("play", deal="1")
    await club.alice.tap(board, "Draw")
    async with club.store.write() as tables:
        await tables.connection.exec_driver_sql(
            "CREATE TRIGGER overflow BEFORE INSERT ON events WHEN NEW.kind = 'play' "
            "BEGIN SELECT abs(-9223372036854775808); END"
        )
    assert "can't reach my saved games" in (await club.alice.type_in(board, "u d d")).text
    assert "overflow" in club.errors.pop() and "Draw (58)" in board.labels


async def test_a_command_never_lands_on_a_game_in_another_channel(club):
    board = await club.alice.slash("play", deal="1")
    question = await club.alice.slash("draw", club.guild.create_text_channel("other"))
    assert "elsewhere" in question.labels[0] and "Draw (59)" in board.labels


@pytest.mark.parametrize("private", [False, True])
async def test_board_brings_back_a_board_that_is_gone(club, private):
    board = await club.alice.slash("play", deal="1", private=private)
    await club.alice.tap(board, "Draw")
    club.env.backend.delete_message(board.channel_id, board.id)
    await club.restart()
    again = await club.alice.slash("board")
    assert "Draw (58)" in again.labels and again.private == private


async def test_old_buttons_work_after_a_restart(club):
    board = await club.alice.slash("play", deal="1")
    await club.restart()
    await club.alice.tap(board, "Draw")
    assert "Draw (58)" in board.labels


async def test_an_unexpected_error_gets_an_apology_and_a_log_entry(club):
    board = await club.alice.slash("play", deal="1")
    async with club.store.write() as tables:
        await tables.connection.exec_driver_sql("UPDATE games SET position = 'damaged'")
    for answer in (await club.alice.tap(board, "Draw"), await club.alice.slash("draw")):
        assert answer.private and answer.text.startswith("Sorry")
        assert "Traceback" in club.errors.pop()


async def test_a_player_has_only_so_many_games_at_once_and_others_are_not_held_back(club):
    for _ in range(limits.OPEN_GAMES):
        await club.alice.slash("play", game="klondike", deal="1")
    assert "25 games going" in (await club.alice.slash("play", deal="1")).text
    assert len((await club.alice.slash("resign")).labels) == limits.OPEN_GAMES
    for _ in range(limits.NEW_GAMES.burst - limits.OPEN_GAMES):
        refusal = await club.alice.slash("play", deal="1")
    assert "a lot of new games" in refusal.text
    assert (await club.bob.slash("play", deal="1")).files


async def test_a_game_ends_at_the_move_limit(club, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_IN_A_GAME", 3)
    board = await club.alice.slash("play", game="klondike", deal="1")
    for label in ("Draw", "Undo", "Redo"):
        await club.alice.tap(board, label)
    assert "Move limit" in board.text
    assert (await club.alice.export())["ended"]["by"] == "limit"


async def test_spare_deals_are_found_for_each_game_in_turn(club):
    for game in ("double", "harp"):
        await club.alice.slash("play", game=game)
    (job,) = (job for job in club.bot.scheduler.jobs if job.name == "spare deals")
    club.service.spare_deals["harp"] += [(1, "")] * 2
    for _ in range(2):
        await club.bot.scheduler.run(job)
    assert {key: len(deals) for key, deals in club.service.spare_deals.items()} == {
        "double": 1,
        "harp": 3,
    }
