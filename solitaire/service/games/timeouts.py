"""What happens to games while nobody plays: deadlines and reminders."""

from solitaire.rules.moves import DRAW
from solitaire.service.context import Service
from solitaire.service.games import clocks, steps
from solitaire.service.games.change import change_game
from solitaire.service.games.clocks import Reminder
from solitaire.service.games.model import Change
from solitaire.service.games.steps import Step
from solitaire.service.games.views import GameView
from solitaire.service.matches.challenges import close
from solitaire.service.matches.computer import let_computer_play
from solitaire.service.players.model import COMPUTER
from solitaire.service.races.computers import let_racers_play


async def wake(service: Service, game_id: int) -> None:
    """Apply what has fallen due, if anything has."""

    async def decide(change: Change) -> None:
        due_at = clocks.falls_due_at(change.game)
        if change.game.details.heat:
            change.effect = "none"
        elif due_at is not None and due_at <= change.now:
            _expire(change)
        else:
            change.effect = "quiet"

    game = (await change_game(service, game_id, decide)).game
    if game.details.heat:
        await let_racers_play(service, game)
    else:
        await let_computer_play(service, game)


def _expire(change: Change) -> None:
    game, seat, timer = change.game, change.game.position.turn, change.game.details.timer
    if game.status == "invited":
        close(change, "expired")
    elif game.on_turn.id == COMPUTER:
        game.updated_at, change.effect = change.now, "quiet"
    elif timer is None:
        steps.end_game(change, "timeout", None)
    elif clocks.miss_forfeits(game):
        deserted = clocks.rival_is_away(game)
        steps.end_game(change, "timeout", None if deserted else 1 - seat, deserted=deserted)
    else:
        timer.missed[seat] += 1
        timer.missed_in_a_row[seat] += 1
        steps.take_step(change, Step(game.position).make([DRAW], automatic=True), "missed")


def warned_deadline(view: GameView) -> int:
    """The deadline as a warning sent now must name it: a late warning moves it."""
    assert view.clock is not None
    return max(view.clock.deadline, view.now + clocks.TIMES[view.terms.pace].warning)


async def note_reminder(
    service: Service, view: GameView, reminder: Reminder, *, arrived: bool
) -> None:
    """A ping that can't be delivered is given up. A warning is not: nobody forfeits without."""

    async def decide(change: Change) -> None:
        timer = change.game.details.timer
        if timer is None or change.game.version != view.version:
            change.effect = "none"
            return
        on_the_board = timer.deadline, timer.unwarnable
        timer.pinged = True
        if reminder == "warning":
            timer.warned, timer.unwarnable = arrived, not arrived
            if arrived:
                timer.deadline = max(timer.deadline, warned_deadline(view))
        if on_the_board == (timer.deadline, timer.unwarnable):
            change.effect = "quiet"

    await change_game(service, view.id, decide)


async def lose_channel(service: Service, game_id: int) -> None:
    """A match can't leave its channel, so it ends with it, for nobody's gain."""

    async def decide(change: Change) -> None:
        game, change.effect = change.game, "quiet"
        if game.status == "invited":
            close(change, "expired")
        elif game.status == "running" and game.mode.takes_turns:
            steps.end_game(change, "timeout", None)

    await change_game(service, game_id, decide)
