"""A line as steps of the form "this card onto that one".

Unlike moves, steps keep their meaning when others are dropped or reordered. For that, twins are
told apart: a card here is `face << 1 | copy`. Draws to a waste are left out, as implied.
"""

from collections.abc import Iterable

from solitaire.rules.moves import FOUNDATION, RESERVE, STOCK, WASTE, Move
from solitaire.rules.position import Position
from solitaire.solver.search.packed import (
    DOWN,
    FACES,
    KINGS,
    PASS,
    Action,
    Game,
    clock_after,
    send_home,
    take_back,
)

HIDDEN = 128  # added to a face-down card
FLOOR = 112  # plus its index: what the first card of a column or the reserve lies on
HOME = 126
Step = tuple[int, int]
DEAL = (127, 127)


def builds(card: int, onto: int) -> bool:
    return card >> 2 == ((onto >> 2) - 2) ^ 1


class Table:
    """The cards as steps move them. `play` checks each step."""

    def __init__(self, game: Game, position: Position) -> None:
        columns, self.home, talon, _ = game.pack(position)
        copies = [0] * DOWN

        def told_apart(faces: bytes) -> bytes:
            cards = bytearray()
            for face in faces:
                cards.append(face << 1 | copies[face % DOWN])
                copies[face % DOWN] += 1
            return bytes(cards)

        self.game = game
        self.piles = [told_apart(column) for column in columns]
        self.talon = told_apart(talon)
        self.clock = position.layout.redeals * PASS + len(position.layout.waste)

    def fork(self) -> "Table":
        other = object.__new__(Table)
        other.game, other.piles, other.home = self.game, self.piles.copy(), self.home
        other.talon, other.clock = self.talon, self.clock
        return other

    def pile_of(self, card: int) -> int:
        """The index of the pile in which a card lies face up, or WASTE, or else FOUNDATION."""
        for index, pile in enumerate(self.piles):
            if card in pile:
                return index
        return WASTE if card in self.talon else FOUNDATION

    def is_hidden(self, card: int) -> bool:
        return any(card + HIDDEN in pile for pile in self.piles)

    def last(self, index: int) -> int:
        """What a card put on this pile would lie on."""
        return self.piles[index][-1] if self.piles[index] else FLOOR + index

    def under(self, card: int) -> int | None:
        """What a face-up card in a pile lies on."""
        index = self.pile_of(card)
        if index >= WASTE:
            return None
        at = self.piles[index].index(card)
        return self.piles[index][at - 1] if at else FLOOR + index

    def play(self, step: Step) -> bool:
        """Carry out a step, or return False and change nothing."""
        card, onto = step
        game, piles = self.game, self.piles
        if step == DEAL:
            for index in range(game.width):
                piles[index] += self.talon[index : index + 1]
            self.talon = self.talon[game.width :]
            return True
        source, face = self.pile_of(card), card >> 1
        cards = self._lift(source, card)
        if not cards:
            return False
        if onto == HOME:
            if len(cards) > 1 or source == FOUNDATION or self.home[face - 4] <= self.home[face]:
                return False
            self.home = send_home(self.home, face)
        else:
            target = self._landing(card, onto)
            if target is None or target == source:
                return False
            piles[target] += cards
        if source == FOUNDATION:
            self.home = take_back(self.home, face)
        elif source == WASTE:
            self.clock = clock_after(self.clock, self.talon.index(card))
            self.talon = self.talon.replace(cards, b"")
        else:
            rest = piles[source][: -len(cards)]
            if rest and rest[-1] >= HIDDEN:
                rest = rest[:-1] + bytes((rest[-1] - HIDDEN,))
            piles[source] = rest
        return True

    def _lift(self, source: int, card: int) -> bytes:
        """A card with all that moves with it, or nothing if it can't be had."""
        game = self.game
        if source == FOUNDATION:
            on_top = self.home[card >> 1] > self.home[(card >> 1) + 4]
            free = game.variant.take_back and on_top and not self.is_hidden(card)
        elif source == WASTE:
            free = game.bag or (
                game.limited and clock_after(self.clock, self.talon.index(card)) < game.clock_limit
            )
        else:
            cards = self.piles[source][self.piles[source].index(card) :]
            if len(cards) == 1 or game.variant.moves_groups or all(map(builds, cards[1:], cards)):
                return cards
            return b""
        return bytes((card,)) if free else b""

    def _landing(self, card: int, onto: int) -> int | None:
        game = self.game
        if onto < FLOOR:
            index = self.pile_of(onto)
            free = index < game.width and self.piles[index][-1] == onto and builds(card, onto)
        else:
            index = onto - FLOOR
            if index == game.width:
                free = not self.talon
            else:
                free = card >> 1 >= KINGS or not game.variant.kings_only
            free = free and not self.piles[index]
        return index if free else None

    def step_of(self, source: int, target: int, n: int) -> Step:
        if source == FOUNDATION:
            card = n << 1
            if self.pile_of(card) != FOUNDATION or self.is_hidden(card):
                card += 1
        else:
            card = self.talon[n] if source == WASTE else self.piles[source][-n]
        return card, HOME if target == FOUNDATION else self.last(target)


def steps_of_actions(start: Table, actions: Action) -> list[Step]:
    table = start.fork()
    steps = []
    for at in range(0, len(actions), 3):
        if actions[at] == STOCK and not table.game.rows:
            continue
        steps.append(DEAL if actions[at] == STOCK else table.step_of(*actions[at : at + 3]))
        table.play(steps[-1])
    return steps


def steps_of_moves(start: Table, moves: Iterable[Move]) -> list[Step]:
    """The steps of a legal line."""
    actions: list[int] = []
    waste, talon = start.clock % PASS, len(start.talon)
    for source, target, length, card in moves:
        n = FACES[card] if card else length
        if source == STOCK:
            waste = waste + 1 if waste < talon else 0
        elif source == WASTE:
            n = waste = waste - 1
            talon -= 1
        actions += [start.game.width if pile == RESERVE else pile for pile in (source, target)]
        actions.append(n)
    return steps_of_actions(start, actions)
