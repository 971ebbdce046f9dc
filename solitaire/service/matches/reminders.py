"""Noting that the seat on turn has been reminded. Nobody forfeits without a warning."""

from solitaire.service.context import Service
from solitaire.service.games.change import change_game
from solitaire.service.games.model import Change, Reminder
from solitaire.service.games.views import GameView
from solitaire.service.matches.clock import TIMES
from solitaire.service.matches.kind import Match


def warned_deadline(view: GameView) -> int:
    """The deadline as a warning sent now must name it: a late warning moves it."""
    assert view.clock is not None
    return max(view.clock.deadline, view.now + TIMES[Match.of(view).terms.pace].warning)


async def note_reminder(
    service: Service, view: GameView, reminder: Reminder, *, arrived: bool
) -> None:
    """A ping that can't be delivered is given up. A warning is not."""

    async def decide(change: Change) -> None:
        timer = Match.of(change.game).timer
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
