"""Many wins of one daily, judged by their lines without being played through the bot."""

from itertools import count, islice

from data.tables import visits
from solitaire.service.dailies.assistance import is_known
from solitaire.service.dailies.lines import marks_along, trail_of
from solitaire.solver.players.casual import CasualPlayer
from solitaire.solver.search.lines import write_out
from solitaire.solver.search.packed import Game
from solitaire.solver.search.steps import Table, steps_of_actions


class _Noting(Game):
    def __init__(self, variant):
        super().__init__(variant)
        self.actions = []

    def play(self, state, action, start=0):
        self.actions += action
        return super().play(state, action, start)


def casual_lines(start, first_seed=0):
    """The moves of each game that the casual player wins."""
    player = CasualPlayer(start)
    for seed in count(first_seed):
        player.game = noted = _Noting(start.variant)
        cards_left, _ = player.play(seed)
        if not cards_left:
            steps = steps_of_actions(Table(noted, start), noted.actions)
            if line := write_out(start, steps):
                yield line


def casual_wins(daily, how_many):
    return list(islice(casual_lines(daily.deal.start()), how_many))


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
