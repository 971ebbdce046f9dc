"""Counting a finished game. It runs in the transaction that ends the game, so exactly once."""

from datetime import date

from solitaire.service.addresses import NO_SERVER
from solitaire.service.dailies.calendar import cards_naming_winner, closes_at
from solitaire.service.dailies.model import Attempt
from solitaire.service.dailies.posts import redraw_cards
from solitaire.service.games.model import Change, Game, Outcome
from solitaire.service.players.model import COMPUTER
from solitaire.service.ports import Tables
from solitaire.service.ratings.effort import efforts_in
from solitaire.service.ratings.entering import enter
from solitaire.service.ratings.model import Finish, Result
from solitaire.service.results.model import (
    AGAINST_COMPUTER,
    BOTH_DAILIES,
    Rivalry,
    Standing,
    Tally,
    periods,
)


def tally_key(game: Game) -> str:
    return AGAINST_COMPUTER if game.against_computer else game.deal.variant.key


async def count_result(tables: Tables, change: Change) -> None:
    game, now = change.game, change.now
    details, outcome = game.details, game.details.outcome
    assert outcome is not None
    if game.void or await _is_practice(tables, game):
        return
    # Rows are always locked in the order of the players' ids, so two results can't deadlock.
    seats = sorted(range(len(game.players)), key=lambda seat: game.players[seat].id)
    if game.mode.has_rivals and not game.against_computer:
        both_acted = all(one.acted for one in game.seats)
        await _enter(tables, change, outcome, may_be_rated=both_acted and bool(game.guild_id))
        if both_acted:
            outcome.is_friendly = not game.guild_id
            await _add_head_to_head(tables, game, outcome, seats)
    if details.ranked and details.day:
        details.ranked = now <= closes_at(details.day)
        await _finish_attempt(tables, game, details.day, now)
    for seat in seats:
        if game.players[seat].id != COMPUTER:
            await tables.results.add_tally(game.players[seat].id, _tally(game, outcome, seat))


async def _is_practice(tables: Tables, game: Game) -> bool:
    """Whether the player knew the deal. They do from now on."""
    details, player = game.details, game.players[0]
    if game.deal_name is None:
        return details.practice
    is_new = await tables.results.learn_deal(player.id, game.deal.variant.key, game.deal_name)
    # A game with hints was judged at its first. A ranked attempt has to be closed, whatever its
    # player has seen since the day did.
    was_known = details.practice if details.line.hints else not is_new
    details.practice = was_known and not details.ranked
    return details.practice


def _tally(game: Game, outcome: Outcome, seat: int) -> Tally:
    line, first_leg, is_match = game.details.line, game.details.first_leg, game.mode.has_rivals
    won, may_set_best = outcome.winner == seat, not (line.hints or game.is_assisted)
    home = max(game.position.layouts[seat].home, first_leg.counts[seat] if first_leg else 0)
    return Tally(
        tally_key(game),
        played=1,
        won=int(won),
        drawn=int(is_match and outcome.winner is None),
        best_home=home if may_set_best else 0,
        best_moves=line.card_moves if won and may_set_best and not is_match else None,
    )


async def _enter(tables: Tables, change: Change, outcome: Outcome, *, may_be_rated: bool) -> None:
    game, finishes = change.game, []
    for seat, player in enumerate(game.players):
        (won, lost, drawn), home = (
            _won_lost_drawn(outcome, seat),
            _tally(game, outcome, seat).best_home,
        )
        finishes.append(Finish(seat, player.id, 1 + lost, home, bool(won), bool(drawn)))
    efforts = (
        dict(enumerate(await efforts_in(tables, game, change.events))) if may_be_rated else None
    )
    result = Result("match", game.id, game.guild_id, change.now)
    changes, outcome.unrated = await enter(tables, result, game.players, finishes, efforts)
    outcome.ratings = [changes[seat] for seat in sorted(changes)]


async def _add_head_to_head(tables: Tables, game: Game, outcome: Outcome, seats: list[int]) -> None:
    """All places outside its servers share one record."""
    guild_id = game.guild_id
    for seat in seats:
        player, other = game.players[seat], game.players[1 - seat]
        if guild_id == NO_SERVER:
            await tables.results.enrol(guild_id, player)  # for the name
        rivalry = Rivalry(other.id, other.name, *_won_lost_drawn(outcome, seat))
        await tables.results.add_rivalry(guild_id, player.id, rivalry)


def _won_lost_drawn(outcome: Outcome, seat: int) -> tuple[int, int, int]:
    won, lost = int(outcome.winner == seat), int(outcome.winner == 1 - seat)
    return won, lost, 1 - won - lost


async def _finish_attempt(tables: Tables, game: Game, day: date, now: int) -> None:
    key, line, player = game.deal.variant.key, game.details.line, game.players[0]
    won = game.details.ranked and game.position.result is not None
    effort = line.hints, line.undos, line.card_moves
    attempt = Attempt(key, day, game.id, True, won, *effort, assisted=won and game.is_assisted)
    await tables.dailies.save_attempt(player.id, attempt)
    for guild_id in await tables.results.entered_in(key, periods(day)["today"], player.id):
        await credit(tables, guild_id, player.id, attempt, now)


async def credit(tables: Tables, guild_id: int, player_id: int, attempt: Attempt, now: int) -> None:
    """Add a won daily to one server's standings."""
    if not attempt.won:
        return
    standing = Standing(
        player_id, "", int(not attempt.assisted), 1, attempt.hints, attempt.undos, attempt.moves
    )
    for key in (BOTH_DAILIES, attempt.key):
        for period in periods(attempt.day).values():
            await tables.results.add_standing(guild_id, key, period, standing)
    await redraw_cards(tables, guild_id, cards_naming_winner(attempt.day), now)
