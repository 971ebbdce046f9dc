"""A list of games says how each ended, and which are practice."""

from render.text.prompts import game_label
from solitaire.service.games.commands import Count
from solitaire.service.games.execute import execute
from solitaire.service.games.views import view
from solitaire.service.players.model import Player
from tests.support.dailies import stock_dailies, win
from tests.support.racing import called, resign, started


async def label(club, person, game_id):
    return game_label(await view(club.service, person.id, game_id), elsewhere=False)


async def test_a_forfeit_does_not_read_as_a_win(club):
    board = await club.match()
    game_id, (away, there) = board.game_id, await club.on_turn(board)
    while (game := await club.game(game_id)).status == "running":
        if game.on_turn.id == there.id:
            await there.slash("draw")
        else:
            await club.wait(60)
    assert (await label(club, away, game_id)).endswith(" · you lost on time")
    assert (await label(club, there, game_id)).endswith(" · you won")


async def test_a_match_counted_level_is_a_draw(club):
    await club.alice.prefer("I end my turn myself")
    await club.bob.prefer("I end my turn myself")
    board = await club.match()
    game_id = board.game_id
    await execute(club.service, Player(club.alice.id), game_id, Count())
    await execute(club.service, Player(club.bob.id), game_id, Count())
    assert await label(club, club.alice, game_id) == "Match with Bob · 0–0 · a draw"


async def test_a_race_gives_the_place_once_it_is_over(club):
    boards = await started(await called(club.alice, club.bob), club.alice, club.bob)
    game_id = boards[0].game_id
    await resign(boards[0])
    assert (await label(club, club.alice, game_id)).endswith(" · over")
    await resign(boards[1])
    await club.run_jobs()
    place = (await club.game(game_id)).seats[0].place
    assert (await label(club, club.alice, game_id)).endswith(f" · place {place} of 2")


async def test_the_choice_of_a_game_marks_practice(club):
    for _ in range(2):
        await club.alice.slash("play", deal="7")
        await club.alice.tap(await club.alice.slash("resign"), "Resign")
    await club.alice.slash("play", deal="7")
    labels = (await club.alice.slash("export", club.guild.create_text_channel("other"))).labels
    endings = sorted(one.partition(" home · ")[2].removesuffix(" · elsewhere") for one in labels)
    assert endings == ["practice", "you resigned", "you resigned · practice"]


async def test_a_finished_daily_that_is_brought_back_has_the_place_of_now(club):
    await stock_dailies(club.store, days=1)
    await win(club.alice, await club.alice.tap(await club.alice.slash("daily"), "Hint"))
    await win(club.bob)
    assert "Place 2 of 2" in (await club.alice.slash("board")).text
