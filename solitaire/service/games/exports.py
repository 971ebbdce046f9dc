"""Game records, and who may have one when: a record shows every hidden card."""

from solitaire.rules.deals import Deal
from solitaire.rules.position import leader
from solitaire.rules.records import ENDINGS, Ending, Record
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import closes_at
from solitaire.service.errors import RefusedError
from solitaire.service.games.model import Event, Game
from solitaire.service.games.steps import line_to


def why_secret(game: Game, now: int) -> str | None:
    """Why the game's cards can't be shown yet, or None."""
    day = game.details.day
    if day and now <= closes_at(day):
        return f"Others are still playing this daily. It opens at <t:{closes_at(day)}:f>"
    if game.kind == "solo" or game.status == "over":
        return None
    if game.details.terms.two_legs:
        return "A record shows the hidden cards, so it has to wait until both legs are over"
    return "A record shows the hidden cards, so it has to wait until the game is over"


async def records_of(service: Service, game: Game) -> list[Record]:
    """One record for each leg."""
    if reason := why_secret(game, service.now()):
        raise RefusedError(reason)
    async with service.store.read() as tables:
        log = await tables.games.log(game.id)
    details, outcome = game.details, game.details.outcome
    records, deal, winner = [], game.deal, outcome.winner if outcome else None
    if first := details.first_leg:
        ending = _ending(first.end, leader(first.counts))
        records.append(_record(game, deal, line_to(log, first.head), ending))
        deal = game.second_deal
        if outcome and outcome.end == "agreement":
            winner = game.position.leader
    ending = _ending(outcome.end, winner) if outcome else None
    return [*records, _record(game, deal, line_to(log, details.line.head), ending)]


def _ending(end: str, winner: int | None) -> Ending | None:
    return Ending(end, winner) if end in ENDINGS else None


def _record(game: Game, deal: Deal, line: list[Event], ending: Ending | None) -> Record:
    details = game.details
    extra = {
        "players": [player.name for player in game.players],
        "started": line[0].at,
        "number": details.number,
        "daily": details.day and details.day.isoformat(),
        "undos": details.line.undos,
        "hints": details.line.hints,
    }
    moves = tuple(move for step in line for move in step.moves)
    return Record(deal, moves, ending, {k: v for k, v in extra.items() if v is not None})
