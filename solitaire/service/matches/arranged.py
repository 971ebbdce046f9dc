"""A match that its source has arranged. Nobody asks for it, and each seat has a private board."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from solitaire.rules.deals import secret_deal
from solitaire.rules.variants import MATCH
from solitaire.service.addresses import Address, Display
from solitaire.service.context import Service
from solitaire.service.games import steps
from solitaire.service.games.change import change_game, falls_due_at
from solitaire.service.games.model import Change, Details, Game, Seat, Source, Where
from solitaire.service.instants import Instant
from solitaire.service.matches.clock import Timer
from solitaire.service.matches.kind import Match
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import Player
from solitaire.service.ports import Tables


@dataclass(kw_only=True)
class Arranged(Match):
    key = "arranged"
    sequel: ClassVar[str | None] = None
    has_own_boards = True
    stays_in_channel = False

    opened: list[Where | None] = field(default_factory=lambda: [None, None])  # last, by seat
    idle_seat: int | None = None  # that had been on turn for long when the match was stopped

    def opened_in(self, seat: int) -> Where | None:
        return self.opened[seat]

    def arrive(self, change: Change, seat: int, where: Where) -> None:
        self.opened[seat] = where

    def acted(self, change: Change, seat: int, instant: Instant, where: Where | None) -> None:
        self.opened[seat] = where or self.opened[seat]

    def lose_channel(self, change: Change) -> None:
        """Its boards can be opened anywhere. Only a warning could not be given any more."""
        if self.timer:
            self.timer.is_silent = True

    def was_absent(self, game: Game, seat: int) -> bool:
        """They have let their turn go by, and never acted."""
        assert self.timer is not None
        had_turn = self.timer.missed[seat] or self.idle_seat == seat
        own = game.seats[seat]
        return bool(had_turn) and not own.acted and own.status != "resigned"


async def start_match(
    tables: Tables,
    players: Sequence[Player],
    terms: Terms,
    source: Source,
    *,
    game_id: int,
    address: Address,
    now: int,
) -> None:
    """Dealt at once, in the caller's transaction. Raises `RepeatError` if the id is taken."""
    deal, timer = secret_deal(MATCH), Timer.for_invitation(terms.pace, now)
    timer.is_silent = terms.pace == "live"  # a round's reminders would flood the channel
    kind, seats = Arranged(terms=terms, timer=timer), [Seat(one, touched_at=now) for one in players]
    game = Game.undealt(game_id, kind, address.guild_id, seats, deal, now)
    game.details, game.shard_key = Details(private=True, source=source), address.discords_id
    steps.deal_out(change := Change(game, now), deal)
    timer.pinged = True  # its source calls the players to their first turn
    game.wake_at = falls_due_at(game)
    await tables.games.add(change)
    for seat in () if timer.is_silent else range(len(players)):  # these bring the reminders
        await tables.displays.add(Display(game_id, seat, address, due_at=now))


async def stop(service: Service, game_id: int) -> None:
    """The cards home decide, but whoever was absent has lost."""

    async def decide(change: Change) -> None:
        game, kind = change.game, Arranged.of(change.game)
        if game.status != "running":
            change.effect = "none"
            return
        kind.was_stopped = True
        if kind.timer and change.now - kind.timer.active_at >= kind.timer.times.turn // 2:
            kind.idle_seat = game.position.turn
        present = [seat for seat in (0, 1) if not kind.was_absent(game, seat)]
        if len(present) == 2:
            steps.end_game(change, "limit", kind.winner(game))
        else:
            steps.end_game(change, "timeout", next(iter(present), None), deserted=not present)

    await change_game(service, game_id, decide)


async def resign(service: Service, game_id: int, player_id: int) -> None:
    async def decide(change: Change) -> None:
        if change.game.status == "running":
            Arranged.of(change.game).resign(change, change.game.own_seat(player_id))
        else:
            change.effect = "none"

    await change_game(service, game_id, decide)
