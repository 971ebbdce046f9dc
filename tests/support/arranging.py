"""Putting a stored game into the state that a test is about."""

from data.tables import events, games
from solitaire.rules.snapshot import pack_deal
from solitaire.service.games import steps, timeouts, views
from solitaire.service.games.change import change_game


async def stack_deck(store, game_id, deal):
    """Exchange the cards of a challenge that is still open."""
    async with store.write() as tables:
        change = games.update().where(games.c.id == game_id)
        await tables.connection.execute(change.values(deal=pack_deal(deal)))


async def arrange(service, game_id, position):
    """Put a game into a position, as if it had been dealt so."""

    async def decide(change):
        game, event = change.game, change.log("deal", None, position=position)
        game.recent, game.details.line.root, game.details.newcomer = (), event.version, False
        steps.stand_on(game, event, "deal")
        game.kind.dealt(change)

    await change_game(service, game_id, decide)


async def deal_earlier(store, game_id, seconds):
    """As if the first move had taken that much longer. Only the log shows it."""
    async with store.write() as tables:
        change = events.update().filter_by(game_id=game_id, version=1)
        await tables.connection.execute(change.values(at=events.c.at - seconds))


async def let_pass(service, game_id, seconds):
    """As if a match's turn had begun that much earlier."""

    async def decide(change):
        timer = change.game.kind.timer
        timer.active_at, timer.deadline = timer.active_at - seconds, timer.deadline - seconds

    await change_game(service, game_id, decide)


async def run_down_clock(service, game_id, *, ping_only=False):
    """Let the time of a match's turn pass, or only the time until its ping."""

    async def decide(change):
        timer = change.game.kind.timer
        timer.active_at = change.now - 60
        if not ping_only:
            timer.deadline = change.now

    await change_game(service, game_id, decide)


async def miss_turns(service, game_id, count=1):
    """Returns an onlooker's view."""
    for _ in range(count):
        await run_down_clock(service, game_id)
        await timeouts.wake(service, game_id)
    return await views.view(service, None, game_id)
