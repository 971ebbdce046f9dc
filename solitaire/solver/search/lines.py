"""Writing steps out as moves, in a line that holds with safe cards going home and without.

Such a line sends each safe card home itself, exactly when `autoplay` would.
"""

from collections.abc import Sequence

from solitaire.rules.autoplay import autoplay
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move
from solitaire.rules.play import play, play_all
from solitaire.rules.position import Position
from solitaire.rules.violations import RuleError
from solitaire.solver.search.packed import CARD_OF, PASS, Game
from solitaire.solver.search.steps import DEAL, FLOOR, HIDDEN, HOME, Step, Table, steps_of_moves


def wins(position: Position, moves: Sequence[Move]) -> bool:
    """Whether the rules accept a line, and it clears the table."""
    try:
        return play_all(position, moves).result is not None
    except RuleError:
        return False


def wins_with_autoplay(position: Position, moves: Sequence[Move]) -> bool:
    """The same, if safe cards go home after every move: they must be the line's next moves."""
    at = 0
    try:
        while at < len(moves):
            position, automatic = autoplay(play(position, moves[at]))
            at += 1 + len(automatic)
            if tuple(moves[at - len(automatic) : at]) != automatic:
                return False
    except RuleError:
        return False
    return position.result is not None


def write_out(position: Position, steps: list[Step]) -> tuple[Move, ...] | None:
    """The moves for steps after which the rest only has to go home, replayed through the rules."""
    start = Table(Game(position.variant), position)
    for sweeps in (True, False):
        try:
            moves = _Writer(start, position.held, sweeps).write(steps)
        except _StrayedError:
            continue
        if wins(position, moves):
            return moves
    return None


def suit_autoplay(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """A winning line, changed where safe cards going home would upset it."""
    if wins_with_autoplay(position, moves):
        return tuple(moves)
    steps = steps_of_moves(Table(Game(position.variant), position), moves)
    return write_out(position, steps) or tuple(moves)


def _turns_card(pile: bytes, length: int) -> bool:
    return length < len(pile) and pile[-length - 1] >= HIDDEN


class _StrayedError(Exception):
    """A step can't be carried out."""


class _Writer:
    """Follows the steps on one table, while on another the safe cards go home early.

    Whatever the steps then put on such a card goes home too. That it can is what "safe" means.
    """

    def __init__(self, start: Table, held: frozenset[int], sweeps: bool) -> None:
        self.game = start.game
        self.planned = start.fork()
        self.table = start.fork()
        self.held = set(held)
        self.sweeps = sweeps
        self.gone: set[int] = set()  # home, though not yet by the steps
        self.moves: list[Move] = []
        self.turning: set[int] = set()  # the indexes of the moves that turn a card over
        self.safe = b""

    def write(self, steps: list[Step]) -> tuple[Move, ...]:
        self._sweep()
        for step in steps:
            self._follow(step)
        table = self.table
        while cards := [pile[-1] for pile in table.piles if pile] + list(table.talon):
            self._move(min(cards), HOME)
        return tuple(self.moves)

    def _follow(self, step: Step) -> None:
        card, onto = step
        planned, gone = self.planned, self.gone
        if step == DEAL:
            planned.play(DEAL)
            self.table.play(DEAL)
            self.moves.append(DRAW)
            self.held.clear()
            self._sweep()
            return
        cards = bytes((card,))
        if onto != HOME:
            source = planned.pile_of(card)
            if source < WASTE:
                cards = planned.piles[source][planned.piles[source].index(card) :]
            elif source == FOUNDATION and self.sweeps and self._stays_home(card, onto):
                gone.add(card)
        planned.play(step)
        if onto == HOME:
            self._move(card, HOME)
            gone.discard(card)
            return
        if card not in gone and onto not in gone and card in self.table.talon:
            self._draw_to(card)
        # Only the cards below the first one that has gone still move.
        while stranded := self._stranded(cards, onto):
            self._move(stranded, HOME)
        self._move(card, onto)

    def _stranded(self, cards: bytes, onto: int) -> int | None:
        """The last of these cards that would lie above one that has gone."""
        last, above_gone = None, onto in self.gone
        for card in cards:
            if card in self.gone:
                above_gone = True
            elif above_gone:
                last = card
        return last

    def _stays_home(self, card: int, onto: int) -> bool:
        trial = self.table.fork()
        if onto in self.gone or not trial.play((card, onto)):
            return True
        return card >> 1 in self.game.safe_faces(trial.home, trial.talon)

    def _move(self, card: int, onto: int) -> None:
        if card in self.table.talon:
            self._draw_to(card)
        if card not in self.gone:
            self._record(card, onto)
            self._sweep()

    def _record(self, card: int, onto: int) -> None:
        table, width = self.table, self.game.width
        source = table.pile_of(card)
        length = len(table.piles[source]) - table.piles[source].index(card) if source < WASTE else 1
        turns = source < WASTE and _turns_card(table.piles[source], length)
        if not table.play((card, onto)):
            raise _StrayedError
        if onto == HOME:
            target = FOUNDATION
            self.gone.add(card)
        else:
            target = onto - FLOOR if onto >= FLOOR else table.pile_of(onto)
        if source == FOUNDATION:
            self.held.add(target)
            self.moves.append(Move(source, target, 1, CARD_OF[card >> 1]))
            return
        if self.held:
            self.held -= {source, target}
        source = RESERVE if source == width else source
        self._append(Move(source, RESERVE if target == width else target, length), turns)

    def _append(self, move: Move, turns: bool) -> None:
        """Cards that were only just put down make one move of the two, or none."""
        moves, at = self.moves, len(self.moves) - 1
        if moves and move.source != WASTE:
            last = moves[at]
            if last.target == move.source and last.length == move.length:
                if move.target == last.source and at not in self.turning:
                    moves.pop()
                    return
                if last.source not in (move.target, FOUNDATION):
                    moves[at] = last._replace(target=move.target)
                    return
        if turns:
            self.turning.add(at + 1)
        moves.append(move)

    def _draw_to(self, card: int) -> None:
        """Draw until a card is on top of the waste, or has gone home by itself."""
        table = self.table
        while card in table.talon:
            waste = table.clock % PASS
            if waste and table.talon[waste - 1] == card:
                return
            self.moves.append(DRAW)
            turns_over = waste == len(table.talon)
            table.clock += PASS - waste if turns_over else 1
            if self.held or (not turns_over and table.talon[waste] >> 1 in self.safe):
                self.held.clear()
                self._sweep()

    def _sweep(self) -> None:
        table, width = self.table, self.game.width
        while self.sweeps:
            self.safe = safe = self.game.safe_faces(table.home, table.talon)
            for index in range(width):
                pile = table.piles[index]
                if pile and pile[-1] >> 1 in safe and index not in self.held:
                    self._record(pile[-1], HOME)
                    break
            else:
                waste = table.clock % PASS
                if not waste or table.talon[waste - 1] >> 1 not in safe:
                    return
                self._record(table.talon[waste - 1], HOME)
