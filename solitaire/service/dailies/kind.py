"""A game on a daily deal: the one ranked attempt, or an unranked one after the day has closed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from solitaire.rules.position import Position
from solitaire.rules.view import Played
from solitaire.rules.violations import Reason, because
from solitaire.service.context import Service
from solitaire.service.dailies import assistance, ranks
from solitaire.service.dailies.calendar import closes_at
from solitaire.service.dailies.lines import marks_along
from solitaire.service.dailies.model import Attempt, Score
from solitaire.service.errors import Refusal
from solitaire.service.games import steps
from solitaire.service.games.kind import Elapsed, Kind
from solitaire.service.games.model import Change, Event, Game, Status
from solitaire.service.instants import HOUR
from solitaire.service.players.model import Player
from solitaire.service.ports import Tables
from solitaire.service.solo.kind import Solo
from solitaire.solver.advice.dealer import count_card_moves


@dataclass(kw_only=True)
class Daily(Solo):
    key = "daily"
    sequel = "share"

    day: date
    ranked: bool = False
    placed_in: int | None = None  # the server where it was last opened, if not its own
    score: Score | None = None
    shared_in: list[int] = field(default_factory=list)  # channels that have seen the result

    @property
    def deal_name(self) -> str:
        return str(self.day)

    @property
    def record_notes(self) -> Mapping[str, object]:
        return {"daily": self.deal_name}

    @property
    def always_counts(self) -> bool:
        return self.ranked

    @property
    def par(self) -> int | None:
        return self.score.par if self.score else None

    def as_practice(self) -> Kind:
        return Daily(day=self.day, grade=self.grade)

    def why_secret(self, status: Status, now: int) -> Reason | None:
        if now <= closes_at(self.day):
            return because(Refusal.DAILY_IS_SECRET, when=closes_at(self.day))
        return None if status == "over" else because(Refusal.GAME_IS_SECRET)

    def further_offers(self, players: Sequence[Player]) -> list[str]:
        has_streak = self.score is not None and self.score.streak > 0
        return ["remind"] * (has_streak and not players[0].preferences.streak_reminder)

    def elapsed(self, dealt_at: int, now: int) -> Elapsed:
        """Others compare theirs with it, so it never stops."""
        return Elapsed(max(0, now - dealt_at), None)

    def dealt(self, change: Change) -> None:
        """It needs no stopwatch."""

    def stops_rows(self, now: int) -> bool:
        return self.ranked and now <= closes_at(self.day)

    def stepped(self, change: Change, before: Position, played: Sequence[Played]) -> None:
        if self.ranked:
            marks = marks_along(self.day, before, [one.move for one in played])
            change.visits += [(change.game.version, mark) for mark in marks]

    def falls_due_at(self, game: Game) -> int | None:
        """Whoever is still playing at the close may finish, unranked."""
        return max(closes_at(self.day), game.updated_at + HOUR) if self.ranked else None

    def expire(self, change: Change) -> None:
        steps.end_game(change, "timeout", None)

    async def follows_known_line(self, service: Service, game: Game, log: Sequence[Event]) -> bool:
        return await assistance.follows_known_line(service, game, self.day, log)

    async def conclude(self, tables: Tables, change: Change) -> None:
        game, line = change.game, change.game.details.line
        await super().conclude(tables, change)
        if self.ranked:
            self.ranked = change.now <= closes_at(self.day)
            won = self.ranked and game.position.result is not None
            effort = line.hints, line.undos, line.card_moves
            assisted = won and game.is_assisted
            attempt = Attempt(game.tally_key, self.day, game.id, True, won, *effort, assisted)
            await ranks.finish(tables, game.players[0].id, attempt, change.now)
        self.score = await self.score_now(tables, game)

    async def score_now(
        self, tables: Tables, game: Game, guild_id: int | None = None
    ) -> Score | None:
        """With the place as it stands in that server, or else where the game was last opened."""
        key, outcome = game.deal.variant.key, game.details.outcome
        if outcome is None or (daily := await tables.dailies.get(key, self.day)) is None:
            return None
        # An attempt that was left lying has ended by the clock, not by its player.
        seconds = None if outcome.end == "timeout" else max(0, game.updated_at - game.created_at)
        score = Score(count_card_moves(daily.proof), seconds)
        player_id = game.players[0].id
        if self.ranked and (attempt := await tables.dailies.attempt(player_id, key, self.day)):
            guild_id = (self.placed_in or game.guild_id) if guild_id is None else guild_id
            await ranks.add_rank(tables, score, guild_id, player_id, attempt)
        return score
