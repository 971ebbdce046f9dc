"""Many wins of one daily, judged by their lines without being played through the bot."""

from itertools import count, islice

from data.tables import visits
from solitaire.service.dailies.assistance import is_known
from solitaire.service.dailies.lines import marks_along, trail_of
from solitaire.solver.players.casual import CasualPlayer


def casual_wins(daily, how_many):
    player = CasualPlayer(daily.deal.start())
    return list(islice(filter(None, map(player.winning_line, count())), how_many))


async def is_known_line(service, daily, game_id, moves, *, helped=False):
    """It then is an earlier attempt for the next. A game's id stands for its time, too."""
    start = daily.deal.start()
    trail = trail_of(daily.day, start, moves, [game_id] * len(moves))
    verdict = await is_known(service, daily, game_id, trail)
    await add_visits(service, daily, [game_id], moves, helped=helped)
    return verdict


async def add_visits(service, daily, game_ids, moves, *, helped=False):
    marks = marks_along(daily.day, daily.deal.start(), moves)
    rows = [
        {"mark": mark, "game_id": game_id, "version": 1, "at": game_id, "helped": helped}
        for mark in marks
        for game_id in game_ids
    ]
    async with service.store.write() as tables:
        await tables.connection.execute(visits.insert(), rows)
