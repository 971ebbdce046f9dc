"""The counts behind a daily's result and the next day's card, on each kind of database."""

from datetime import timedelta

from solitaire.service.dailies import reminders, yesterday
from solitaire.service.dailies.attempts import open_daily
from solitaire.service.games.commands import Hint, Play
from solitaire.service.games.execute import execute
from solitaire.service.instants import DAY, HOUR
from solitaire.service.players.preferences import set_preferences
from solitaire.service.players.privacy import erase
from tests.support.dailies import MONDAY, MONDAY_NOON, nearly_win, own_line, stock_dailies
from tests.support.service import ANN, BEN, CAT, at_once, request


async def test_places_turnout_and_one_reminder_though_two_processes_look(service):
    await stock_dailies(service.store, days=1)
    scores = []
    for player, guild_id in ((ANN, 1), (BEN, 1), (CAT, 0)):
        await set_preferences(service, player.id, streak_reminder=player == ANN)
        game_id = await open_daily(service, request(player, guild_id), "klondike", MONDAY)
        if player != ANN:
            await execute(service, player, game_id, Hint())
        last = await nearly_win(service, game_id, own_line("klondike", "Alice"))
        view = await execute(service, player, game_id, Play((last,)))
        scores.append((view.kind.score.place, view.kind.score.players, view.kind.score.in_server))
    assert scores == [(1, 1, True), (2, 2, True), (2, 3, False)]

    service.clock = lambda: MONDAY_NOON + DAY + 8 * HOUR
    await erase(service, BEN.id)
    before = await yesterday.before(service, 1, "klondike", MONDAY + timedelta(1))
    assert (before.turnout, before.streak) == ((1, 1), 1)
    taken = await at_once(reminders.take_next(service), reminders.take_next(service))
    assert [one.player_id for one in taken if one] == [ANN.id]
