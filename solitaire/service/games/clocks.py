"""The clock of a match, and when any game next needs attention."""

import math
from typing import Literal, NamedTuple

from solitaire.service.dailies.calendar import DAY, HOUR, closes_at
from solitaire.service.games.model import Game, Pace, Timer
from solitaire.service.players.model import COMPUTER, RACERS

MISSES_IN_A_ROW: dict[Pace, int] = {"live": 3, "relaxed": 2}
MISSES_IN_A_LIVE_MATCH = 5
# The computer answers within the player's own command. This picks it up after a crash.
_COMPUTER_FALLBACK = 10

Reminder = Literal["ping", "warning"]


class Times(NamedTuple):
    turn: int
    quiet: int  # without an action, before a ping
    warning: int  # at least this long lies between a warning and a forfeit
    invitation: int


class Clock(NamedTuple):
    """A match's timer, as its players may see it."""

    deadline: int
    forfeits: bool  # if the seat on turn lets the deadline pass
    rival_is_away: bool  # so that the match would end with no result instead
    missed: tuple[int, ...]  # turns, by seat
    reminders: dict[Reminder, int]  # that are still to come this turn, and when
    reminded: bool
    unwarnable: bool


TIMES: dict[Pace, Times] = {
    "live": Times(turn=120, quiet=60, warning=60, invitation=15 * 60),
    "relaxed": Times(turn=DAY, quiet=5 * 60, warning=2 * HOUR, invitation=DAY),
}


def times(game: Game) -> Times:
    return TIMES[game.details.terms.pace]


def start_invitation(game: Game, now: int) -> None:
    game.details.timer = Timer(now + times(game).invitation, now, now)


def start_turn(game: Game, now: int) -> None:
    game.details.turn_actions = 0
    if game.against_computer:
        return
    timer = Timer(now + times(game).turn, now, now, best=game.position.layout.progress)
    if old := game.details.timer:
        timer.missed, timer.missed_in_a_row = old.missed, old.missed_in_a_row
    game.details.timer = timer


def note_presence(game: Game, now: int) -> None:
    """The seat on turn has acted."""
    game.details.turn_actions += game.mode.takes_turns
    if timer := game.details.timer:
        timer.active_at = now
        timer.missed_in_a_row[game.position.turn] = 0


def note_progress(game: Game, now: int) -> None:
    timer = game.details.timer
    if timer and game.details.terms.pace == "live" and game.position.layout.progress > timer.best:
        timer.best = game.position.layout.progress
        timer.deadline, timer.counted_from = now + times(game).turn, now
        if timer.warned:
            timer.warned = timer.pinged = False


def miss_forfeits(game: Game) -> bool:
    """Whether missing the present turn ends the match."""
    timer, seat, pace = game.details.timer, game.position.turn, game.details.terms.pace
    return timer is not None and (
        timer.missed_in_a_row[seat] + 1 >= MISSES_IN_A_ROW[pace]
        or (pace == "live" and timer.missed[seat] + 1 >= MISSES_IN_A_LIVE_MATCH)
    )


def rival_is_away(game: Game) -> bool:
    """A forfeit needs a winner who is there."""
    timer = game.details.timer
    return timer is not None and timer.missed_in_a_row[1 - game.position.turn] > 0


def reminders(game: Game) -> dict[Reminder, int]:
    """What the seat on turn has yet to be told this turn, and when."""
    timer = game.details.timer
    if game.status != "running" or timer is None or timer.warned:
        return {}
    if game.shard_key is None:  # outside chat, where the table itself warns of a forfeit
        return {}
    due: dict[Reminder, int] = {}
    if miss_forfeits(game):
        due["warning"] = timer.deadline - times(game).warning
    ping_at = timer.active_at + times(game).quiet
    if not timer.pinged and game.on_turn.preferences.pings and ping_at < timer.deadline:
        due["ping"] = ping_at
    return due


def racers_of(game: Game) -> list[int]:
    """The computer's seats in a simultaneous game."""
    return [seat for seat, player in enumerate(game.players) if player.id in RACERS]


def falls_due_at(game: Game) -> int | None:
    """When the game changes by itself."""
    details = game.details
    if game.status not in ("invited", "running"):
        return None
    if heat := details.heat:
        # The race's own timer starts and ends it.
        moves = [heat.runs[seat].next_move / 1000 for seat in racers_of(game)]
        return math.ceil(heat.clock.starts_at + min(moves)) if moves else None
    if details.ranked and details.day:
        # Whoever is still playing at the close may finish, unranked.
        return max(closes_at(details.day), game.updated_at + HOUR)
    if game.status == "running" and game.on_turn.id == COMPUTER:
        return game.updated_at + _COMPUTER_FALLBACK
    if details.timer is None or "warning" in reminders(game):
        return None
    return details.timer.deadline


def clock_of(game: Game) -> Clock | None:
    timer = game.details.timer
    if timer is None or game.status not in ("invited", "running"):
        return None
    return Clock(
        timer.deadline,
        miss_forfeits(game),
        rival_is_away(game),
        tuple(timer.missed),
        reminders(game),
        timer.pinged,
        timer.unwarnable,
    )
