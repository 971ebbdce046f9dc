"""What a finished daily comes to: time, par, place and streak."""

from solitaire.service.dailies.streaks import streaks_of
from solitaire.service.games.model import Game, Score
from solitaire.service.ports import Tables
from solitaire.service.results.model import periods
from solitaire.solver.advice.dealer import count_card_moves


async def score_of(tables: Tables, game: Game, guild_id: int | None = None) -> Score | None:
    """With the place as it stands in that server, or outside one among all players."""
    details, key, player = game.details, game.deal.variant.key, game.players[0]
    if not (details.day and details.outcome):
        return None
    daily = await tables.dailies.get(key, details.day)
    if daily is None:
        return None
    # An attempt that was left lying has ended by the clock, not by its player.
    seconds = None if details.outcome.end == "timeout" else game.updated_at - game.created_at
    score = Score(count_card_moves(daily.proof), seconds and max(0, seconds))
    attempt = await tables.dailies.attempt(player.id, key, details.day) if details.ranked else None
    if attempt is None:
        return score
    score.streak = streaks_of(await tables.dailies.attempts(player.id)).get(details.day, 0)
    if attempt.won:
        guild_id = (details.placed_in or game.guild_id) if guild_id is None else guild_id
        today = periods(details.day)["today"]
        score.in_server = bool(await tables.results.standings(guild_id, key, today, 1, player.id))
        if score.in_server:
            ahead = await tables.results.ahead_of(guild_id, key, today, attempt)
            score.players = (await tables.results.turnout(guild_id, key, today)).tried
        else:
            ahead, score.players = await tables.dailies.ahead_of(attempt)
        score.place = ahead + 1
    return score
