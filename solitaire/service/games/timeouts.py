"""What happens to games while nobody clicks: deadlines, reminders and downtime."""

from typing import NamedTuple

from solitaire.rules.moves import DRAW
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import DAY
from solitaire.service.games import clocks, steps
from solitaire.service.games.change import Change, change_game
from solitaire.service.games.clocks import Reminder
from solitaire.service.games.execute import let_computer_play
from solitaire.service.games.lobby import close
from solitaire.service.games.model import Game, Outbox
from solitaire.service.games.steps import Step
from solitaire.service.players.model import COMPUTER
from solitaire.service.rows import Shards

# An errand that was taken and never reported back is taken again after this long.
_LEASE = 30


class Errand(NamedTuple):
    """What Discord has to be told about a game."""

    game: Game
    reminder: Reminder | None


async def wake(service: Service, game_id: int) -> Errand | None:
    """Apply what has fallen due, and take on the errand that the game has, if any."""
    errand: Errand | None = None

    async def decide(change: Change) -> None:
        nonlocal errand
        game, outbox, errand = change.game, change.game.details.outbox, None
        due_at = clocks.falls_due_at(game)
        if due_at is not None and due_at <= change.now:
            _expire(change)
            outbox.redraw, outbox.not_before = game.kind == "match", 0
        due = [kind for kind, moment in clocks.reminders(game).items() if moment <= change.now]
        if (due or outbox.redraw) and outbox.not_before <= change.now:
            outbox.not_before = change.now + _LEASE
            errand = Errand(game, due[0] if due else None)

    game = await let_computer_play(service, await change_game(service, game_id, decide))
    return errand and errand._replace(game=game)


def _expire(change: Change) -> None:
    game, seat, timer = change.game, change.game.position.turn, change.game.details.timer
    if game.status == "invited":
        close(change, "expired")
    elif game.on_turn.id == COMPUTER:
        game.updated_at = change.now
    elif timer is None:
        steps.end_game(change, "timeout", None)
    elif clocks.miss_forfeits(game):
        steps.end_game(change, "timeout", 1 - seat)
    else:
        timer.missed[seat] += 1
        timer.missed_in_a_row[seat] += 1
        steps.take_step(change, Step(game.position).make([DRAW], automatic=True), "missed")


def warned_deadline(game: Game, now: int) -> int:
    """The deadline as a warning sent now must name it: a late warning moves it."""
    assert game.details.timer is not None
    return max(game.details.timer.deadline, now + clocks.times(game).warning)


async def errand_done(
    service: Service, errand: Errand, reminder_id: int | None, deadline: int | None = None
) -> None:
    """`reminder_id` is the reminder that now stands, and `deadline` what a warning promised."""

    async def decide(change: Change) -> None:
        game, timer, outbox = change.game, change.game.details.timer, change.game.details.outbox
        outbox.start_afresh()
        outbox.reminder_id = reminder_id
        # A move that came in between may have been drawn over with the older board.
        outbox.redraw = game.version != errand.game.version
        if timer and errand.reminder and not outbox.redraw:
            timer.pinged = True
            if deadline is not None:
                timer.warned, timer.deadline = True, max(timer.deadline, deadline)
                timer.unwarnable = False

    await change_game(service, errand.game.id, decide)


async def errand_failed(service: Service, errand: Errand, *, lasting: bool) -> Game:
    """Try again later, and ever later. Only a warning outlasts a refusal: no forfeit without."""

    async def decide(change: Change) -> None:
        timer, outbox = change.game.details.timer, change.game.details.outbox
        outbox.not_before = change.now + min(_LEASE << min(outbox.failures, 15), 7 * DAY)
        outbox.failures += 1
        if lasting:
            outbox.redraw = False
            if timer and errand.reminder:
                timer.pinged = True
                timer.unwarnable = errand.reminder == "warning"
            if errand.reminder != "warning":
                outbox.start_afresh()

    return await change_game(service, errand.game.id, decide)


async def lose_channel(service: Service, game_id: int) -> None:
    """A match can't leave its channel, so it ends with it, for nobody's gain."""

    async def decide(change: Change) -> None:
        game = change.game
        if game.status == "invited":
            close(change, "expired")
        elif game.status == "running" and game.kind == "match":
            steps.end_game(change, "timeout", None)
        game.details.outbox = Outbox()

    await change_game(service, game_id, decide)


async def forget_reminder(service: Service, game_id: int) -> None:
    async def decide(change: Change) -> None:
        change.game.details.outbox.reminder_id = None

    await change_game(service, game_id, decide)


async def owe_redraw(service: Service, game_id: int) -> None:
    """Have the board drawn again in the background."""

    async def decide(change: Change) -> None:
        change.game.details.outbox.redraw = True

    await change_game(service, game_id, decide)


async def credit_downtime(service: Service, shard_count: int, shard_id: int) -> None:
    """Move this shard's deadlines by the time since it was last up. Safe to do twice."""
    shard = Shards(shard_count, (shard_id,))
    async with service.store.read() as tables:
        beats = await tables.installation.heartbeats()
        game_ids = await tables.games.waiting_matches(shard)
    # With a new shard count, the shards of the old one tell when the bot went down.
    others = [moment for (count, _), moment in beats.items() if count != shard_count]
    since = max([beats.get((shard_count, shard_id), 0), *others])

    async def decide(change: Change) -> None:
        details = change.game.details
        if (timer := details.timer) and change.game.status in ("invited", "running"):
            lost = max(0, change.now - max(since, timer.counted_from))
            timer.deadline += lost
            timer.active_at = min(timer.active_at + lost, change.now)
            timer.counted_from = change.now
            details.outbox.redraw |= lost > 0

    for game_id in game_ids:
        await change_game(service, game_id, decide)
