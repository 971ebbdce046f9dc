"""`deal`, `replay`, `solve` and `advise`."""

import asyncio
import json
import sys
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path

from bot.host.errors import CommandError
from render.text.board import text_board
from render.text.emblems import seat_name
from render.text.reasons import say
from solitaire.rules.deals import numbered_deal, parse_deal_number
from solitaire.rules.legality import written_legal_moves
from solitaire.rules.moves import format_line
from solitaire.rules.position import Position, Result
from solitaire.rules.records import (
    MAX_RECORD_BYTES,
    Ending,
    IllegalMoveError,
    Record,
    RecordError,
    parse_record,
)
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import View, view_of
from solitaire.rules.violations import Reason, RuleError
from solitaire.solver.advice.chances import win_chance
from solitaire.solver.players.opponent import Level, choose_turn
from solitaire.solver.players.seen import seen_of


def deal(game: str, number: str | None, daily: date | None) -> None:
    if daily:
        from bot.cli.hosting import stored_daily

        record = Record(stored_daily(game, daily), extra={"daily": daily.isoformat()})
    else:
        try:
            record = Record(numbered_deal(VARIANTS[game], parse_deal_number(number or "")))
        except RuleError as error:
            raise CommandError(_clause(error.reason)) from None
    print(record.to_json())


def replay(file: str, as_json: bool, autoplay: bool, png: Path | None) -> None:
    record, positions = _replayed(file, autoplay=autoplay)
    view, ended = view_of(positions[-1]), record.ending(positions[-1])
    if png:
        try:
            png.write_bytes(_picture(view, ended))
        except OSError as error:
            raise CommandError(f"Can't write {png}: {error.strerror}") from None
    if as_json:
        for position in positions:
            print(json.dumps(_summary(position)))
        return
    print(text_board(view, every_seat=True).replace("**", ""))
    print(f"Moves: {len(record.moves)}.")
    if view.variant.is_simultaneous:
        seats = (f"{seat} is {seat_name(seat)}" for seat in range(len(view.seats)))
        print(f"Seats: {', '.join(seats)}.")
    if ended:
        winner = "" if ended.winner is None else f", and seat {ended.winner} wins"
        print(f"Ended by {ended.by}{winner}.")


def _picture(view: View, ended: Ending | None) -> bytes:
    from render.board import draw_board, draw_overview

    if not view.variant.is_simultaneous:
        return draw_board(view)
    return draw_overview(view._replace(result=Result("blocked", ended.winner)) if ended else view)


def _summary(position: Position) -> dict[str, object]:
    return {
        "legal": written_legal_moves(position),
        "turn": None if position.variant.is_simultaneous else position.turn,
        "home": [layout.home for layout in position.layouts],
        "face_down": [layout.face_down for layout in position.layouts],
        "stock": [len(layout.stock) for layout in position.layouts],
        "result": position.result and position.result._asdict(),
    }


def solve(file: str, as_json: bool, seconds: float) -> None:
    from bot.host.workers import Lane
    from solitaire.service.errors import WorkerFailedError
    from solitaire.solver.search import solving

    position = _replayed(file)[1][-1]
    if position.variant.is_match:
        kind = position.variant.name if position.variant.is_simultaneous else "a match"
        raise CommandError(f"{file}: only a solo game can be solved, and this is {kind}")
    lane = Lane(3 * seconds + 5, urgent=True)  # for its memory cap
    try:
        verdict, moves, _ = asyncio.run(lane.run(partial(solving.solve, position, seconds=seconds)))
    except WorkerFailedError as error:
        print(f"solitaire-bot: {error}", file=sys.stderr)
        verdict, moves = "unknown", ()
    finally:
        lane.close()
    if as_json:
        print(json.dumps({"verdict": verdict, "moves": [str(move) for move in moves]}))
    else:
        print(f"{verdict}: {format_line(moves)}" if moves else verdict)


def advise(file: str, as_json: bool, level: Level) -> None:
    for name, source in _lines() if file == "-" else [(file, _read(file))]:
        record, positions = _parsed(name, source)
        position = positions[-1]
        if not position.variant.has_turns:
            kind = position.variant.name if position.variant.is_match else "a solo game"
            raise CommandError(f"{name}: advice is for a match in turns, and this is {kind}")
        if position.result or record.ended:
            raise CommandError(f"{name}: this match is over, so there is no turn to advise")
        moves = choose_turn(position, level, seed=0)
        chance = round(win_chance(seen_of(position)), 4)
        if as_json:
            answer = json.dumps({"moves": [str(move) for move in moves], "chance": chance})
        else:
            answer = f"seat {position.turn}, win chance {chance:.0%}: {format_line(moves)}"
        print(answer, flush=True)


def _lines() -> Iterator[tuple[str, bytes]]:
    """Each line of standard input as soon as it has come, with its name for an error."""
    lines = iter(partial(sys.stdin.buffer.readline, MAX_RECORD_BYTES + 1), b"")
    is_empty = True
    for number, line in enumerate(lines, 1):
        if line.strip() == b"{":
            raise CommandError(f"line {number}: - takes one record a line. Give this one as a file")
        if line.strip():
            is_empty = False
            yield f"line {number}", line
    if is_empty:
        raise CommandError("standard input holds no record")


def _replayed(file: str, *, autoplay: bool = False) -> tuple[Record, list[Position]]:
    return _parsed(file, _read(file), autoplay=autoplay)


def _read(file: str) -> bytes:
    try:
        # One byte over the limit is enough to refuse it.
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return stream.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}") from None


def _parsed(name: str, source: bytes, *, autoplay: bool = False) -> tuple[Record, list[Position]]:
    """Nothing is printed of a record that turns out to be bad."""
    try:
        record = parse_record(source)
        return record, list(record.positions(autoplay=autoplay))
    except IllegalMoveError as error:
        raise CommandError(f"{name}: {error}: {_clause(error.reason)}") from None
    except RecordError as error:
        raise CommandError(f"{name}: {error}") from None


def _clause(reason: Reason) -> str:
    return say(reason).removesuffix(".")
