"""What a finished match counts for: places, ratings, head-to-head records and tallies."""

from solitaire.service.addresses import NO_SERVER
from solitaire.service.games.model import Change, Game, Outcome
from solitaire.service.matches.model import Leg
from solitaire.service.players.model import COMPUTER, has_guest
from solitaire.service.ports import Tables
from solitaire.service.ratings.effort import efforts_in
from solitaire.service.ratings.entering import enter
from solitaire.service.ratings.model import Finish, Result
from solitaire.service.results.model import Rivalry, Tally


async def count_match(
    tables: Tables, change: Change, outcome: Outcome, first_leg: Leg | None
) -> None:
    game = change.game
    # Rows are always locked in the order of the players' ids, so two results can't deadlock.
    by_id = sorted((0, 1), key=lambda seat: game.players[seat].id)
    finishes = [_finish(game, outcome, first_leg, seat) for seat in by_id]
    for one in finishes:
        game.seats[one.seat] = game.seats[one.seat]._replace(place=one.place)
    if game.details.practice:
        return
    if has_guest(game.players):  # anyone can be their own guest
        outcome.unrated = "guest"
        return
    if not game.against_computer:
        both_acted = all(seat.acted for seat in game.seats)
        efforts = None
        if both_acted and game.guild_id:
            efforts = dict(enumerate(await efforts_in(tables, game, change.events)))
        result = Result("match", game.id, game.guild_id, change.now)
        changes, outcome.unrated = await enter(tables, result, game.players, finishes, efforts)
        outcome.ratings = [changes[seat] for seat in sorted(changes)]
        if both_acted:
            outcome.is_friendly = not game.guild_id
            await _add_head_to_head(tables, game, finishes)
    for one in finishes:
        if one.player_id != COMPUTER:
            home = 0 if game.details.line.hints else one.home
            tally = Tally(game.tally_key, 1, int(one.won), int(one.drawn), home, None)
            await tables.results.add_tally(one.player_id, tally)


def _finish(game: Game, outcome: Outcome, first_leg: Leg | None, seat: int) -> Finish:
    home = max(game.position.layouts[seat].home, first_leg.counts[seat] if first_leg else 0)
    place, winner = 1 + (outcome.winner == 1 - seat), outcome.winner
    return Finish(seat, game.players[seat].id, place, home, winner == seat, winner is None)


async def _add_head_to_head(tables: Tables, game: Game, finishes: list[Finish]) -> None:
    """All places outside its servers share one record."""
    guild_id = game.guild_id
    for one in finishes:
        player, other = game.players[one.seat], game.players[1 - one.seat]
        if guild_id == NO_SERVER:
            await tables.results.enrol(guild_id, player)  # for the name
        rivalry = Rivalry(other.id, other.name, int(one.won), one.place - 1, int(one.drawn))
        await tables.results.add_rivalry(guild_id, player.id, rivalry)
