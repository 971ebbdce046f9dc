"""What the start page's finished games say, and what they open."""

from solitaire.service.games.commands import Hint, Play, Resign
from solitaire.service.games.execute import execute
from tests.support.dailies import nearly_win, own_line, stock_dailies
from tests.support.service import ANN, BEN, match
from tests.web.test_playing import lobby_of


async def test_a_daily_opened_from_there_has_the_place_of_now_and_says_if_it_was_assisted(site):
    await stock_dailies(site.service.store, days=1)
    ann, ben = await site.sit(ANN), await site.sit(BEN)
    for player, socket in ((ANN, ann), (BEN, ben)):
        await socket.ask(type="start", kind="daily", variant="klondike")
        game_id = int(socket.view["game"])
        if player == ANN:
            await execute(site.service, player, game_id, Hint())
        last = await nearly_win(site.service, game_id, own_line("klondike", "Alice"))
        await execute(site.service, player, game_id, Play((last,)))
    (finished,) = (await lobby_of(ann))["finished"]
    assert finished["label"].endswith("52 home · you won")
    await ann.ask(**finished["send"])
    result = str(ann.view["result"]["lines"])
    assert "🏁 Place 2 of 2" in result and "An assisted win" in result


async def test_a_match_there_says_who_won(site):
    game = await match(site.service)
    await execute(site.service, ANN, game.id, Resign())
    for player, ending in ((ANN, "0–0 · you resigned"), (BEN, "0–0 · you won")):
        (finished,) = (await lobby_of(await site.sit(player)))["finished"]
        assert finished["label"].endswith(ending)
