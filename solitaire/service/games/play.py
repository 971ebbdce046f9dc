"""Moving cards, and ending a game by resigning or by counting."""

from collections.abc import Sequence

from solitaire.rules import shortcuts
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW, Move, parse_line
from solitaire.rules.position import Position
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands, steps
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, GivenHint
from solitaire.service.games.steps import Step

_COUNT_COMMANDS_KEPT = 12


def move(change: Change, command: commands.Moving) -> None:
    game = change.game
    moves = moves_for(game.position, game.details.hint, command)
    if kind_of(game).draw_ends_turn and DRAW in moves[:-1]:
        raise RefusedError(Refusal.DRAW_ENDED_TURN)
    take(change, Step.on(game).make(moves))


def take(change: Change, step: Step) -> None:
    if step.played[-1].move != DRAW:
        kind_of(change.game).check_turn_length()
    steps.take_step(change, step)


def moves_for(
    position: Position, hint: GivenHint | None, command: commands.Moving
) -> Sequence[Move]:
    match command:
        case commands.Play(moves):
            refusal = RefusedError(Refusal.NOT_ON_OFFER)
        case commands.NextPlayable():
            moves = shortcuts.next_playable(position)
            refusal = RefusedError(why_not(position, DRAW) or Refusal.NO_SUCH_SHORTCUT)
        case commands.AllHome():
            moves, refusal = shortcuts.all_home(position), RefusedError(Refusal.NOTHING_GOES_HOME)
        case commands.PlayFromStock(draws, target):
            offers = {(one.draws, one.target): one.moves for one in shortcuts.stock_plays(position)}
            moves, refusal = offers.get((draws, target), ()), RefusedError(Refusal.NOT_ON_OFFER)
        case commands.FollowHint():
            moves = parse_line(hint.moves) if hint else ()
            refusal = RefusedError(Refusal.NO_HINT_TO_PLAY)
    if not moves:
        raise refusal
    return moves


def settle(change: Change, seat: int, command: commands.AnyTime) -> None:
    """An offer to count and its refusal leave the version as it is, so a repeat is caught here."""
    details = change.game.details
    if change.command_id in details.count_commands:
        change.effect = "none"
        return
    match command:
        case commands.Resign():
            kind_of(change.game).resign(change, seat)
        case commands.Count():
            kind_of(change.game).count(change, seat)
        case commands.PlayOn():
            details.counting = []
    if change.command_id and not change.events:
        details.count_commands.append(change.command_id)
        del details.count_commands[:-_COUNT_COMMANDS_KEPT]
