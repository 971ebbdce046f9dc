"""A solo game on a numbered deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from solitaire.service.context import Service
from solitaire.service.games import steps
from solitaire.service.games.kind import Elapsed, Kind
from solitaire.service.games.model import Change, Event, Game, Where
from solitaire.service.instants import Instant
from solitaire.service.ports import Tables
from solitaire.service.results.model import Bests, Tally
from solitaire.service.solo.stopwatch import Stopwatch

_FASTEST = 0.25  # seconds a card move, for a win that is not assisted


@dataclass(kw_only=True)
class Solo(Kind):
    key = "solo"
    sequel = "again"
    deals_anew = True

    number: str | None = None  # a race's deal, taken up as practice, has none
    proven: bool = False
    grade: str = ""
    stopwatch: Stopwatch | None = None  # None of a game from before time was kept

    @property
    def deal_name(self) -> str | None:
        return self.number

    @property
    def record_notes(self) -> Mapping[str, object]:
        return {"number": self.number}

    @property
    def always_counts(self) -> bool:
        """Whatever its player has seen of the deal meanwhile."""
        return False

    def as_practice(self) -> Kind:
        return replace(self)

    def elapsed(self, dealt_at: int, now: int) -> Elapsed | None:
        watch = self.stopwatch
        return watch and Elapsed(watch.read(now), watch.runs_for(now))

    def switch_time(self, now: int, *, runs: bool) -> bool:
        self.stopwatch = self.stopwatch and self.stopwatch.switched(now, runs=runs)
        return self.stopwatch is not None

    def dealt(self, change: Change) -> None:
        self.stopwatch = Stopwatch(0, change.now)

    def acted(self, change: Change, seat: int, instant: Instant, where: Where | None) -> None:
        self.switch_time(change.now, runs=True)

    def resign(self, change: Change, seat: int) -> None:
        steps.end_by_resignation(change, seat)

    async def note_first_hint(self, tables: Tables, game: Game) -> None:
        """Of a player's games on one deal, only the first to take a hint or to end counts."""
        game.details.practice |= await self._learn_deal(tables, game)

    async def _learn_deal(self, tables: Tables, game: Game) -> bool:
        """True if that makes this game practice."""
        if self.deal_name is None:
            return game.details.practice
        player, key = game.players[0], game.deal.variant.key
        is_new = await tables.results.learn_deal(player.id, key, self.deal_name)
        return not (is_new or self.always_counts)

    async def judge(self, service: Service, change: Change) -> None:
        """Whether a win was assisted: by a hint, by its speed, or by a line that was known."""
        game, line, outcome = change.game, change.game.details.line, change.game.details.outcome
        if outcome is None or game.position.result is None:
            return
        outcome.assisted = line.hints > 0
        if not outcome.assisted:
            async with service.store.read() as tables:
                log = [*await tables.games.log(game.id), *change.events]
            # A clock that was set back takes no time away.
            seconds = sum(max(0, later.at - earlier.at) for earlier, later in pairwise(log))
            is_too_fast = seconds < _FASTEST * line.card_moves
            outcome.assisted = is_too_fast or await self.follows_known_line(service, game, log)

    async def follows_known_line(self, service: Service, game: Game, log: Sequence[Event]) -> bool:
        return False

    async def conclude(self, tables: Tables, change: Change) -> None:
        game, details = change.game, change.game.details
        was_known = await self._learn_deal(tables, game)
        # A game with hints was judged at its first.
        was_known = details.practice if details.line.hints else was_known
        details.practice = was_known and not self.always_counts
        if details.practice:
            return
        won, may_set_best = bool(game.position.result), not (details.line.hints or game.is_assisted)
        best_home = game.position.layout.home if may_set_best else 0
        best_moves = details.line.card_moves if won and may_set_best else None
        elapsed = self.elapsed(game.created_at, change.now)
        best_seconds = elapsed.seconds if elapsed and best_moves is not None else None
        tally = Tally(game.tally_key, 1, int(won), 0, best_home, best_moves, best_seconds)
        earlier = {one.key: one for one in await tables.results.tallies(game.players[0].id)}
        await tables.results.add_tally(game.players[0].id, tally)
        assert details.outcome is not None
        details.outcome.bests = Bests.after(earlier.get(tally.key), tally)
