"""Reordering a line from the bag search, so that it needs few passes through the stock.

Played as found, each stock card would cost half a pass. Here a step waits only for the steps
that it depends on, and each card is played when it comes by.
"""

from collections import defaultdict, deque

from solitaire.solver.search.packed import KINGS, PASS, fits_home
from solitaire.solver.search.steps import FLOOR, HIDDEN, HOME, Step, Table, builds

# What a step can depend on: a card's free end (the card's own number), the place where a card
# lies, and how many of a face are home.
_PLACE, _COUNT = 256, 512


def schedule(start: Table, steps: list[Step]) -> list[Step] | None:
    """A whole game that turns the same cards as `steps`, or None if they won't be reordered."""
    return _Schedule(start, _needed(start, steps)).run()


def _needed(start: Table, steps: list[Step]) -> list[tuple[Step, set[int]]]:
    """The steps that lead to a card turning over, each with what it depends on."""
    table = start.fork()
    noted = []
    for step in steps:
        card, onto = step
        under = table.under(card)
        turns = under is not None and under >= HIDDEN
        uses = {_PLACE + card}
        uses.add(card if under is None else under % HIDDEN)
        if under is not None and turns:
            uses.add(_PLACE + under - HIDDEN)
        if onto != HOME:
            uses.add(onto)
        if onto == HOME or (under is None and card not in table.talon):
            uses |= {card, _COUNT + (card >> 1), _COUNT + (card >> 1) - 4}
        noted.append((step, uses, turns))
        table.play(step)
    needed = []
    wanted: set[int] = set()
    for step, uses, turns in reversed(noted):
        if turns or not wanted.isdisjoint(uses):
            wanted |= uses
            needed.append((step, uses))
    return needed[::-1]


class _Schedule:
    def __init__(self, start: Table, needed: list[tuple[Step, set[int]]]) -> None:
        self.table = start.fork()
        self.needed = needed
        self.left = len(needed)
        self.line: list[Step] = []
        # Twins in the stock stand in for each other: `real` is the card that plays a card's part.
        self.real = list(range(HIDDEN))
        self.queues: defaultdict[int, deque[int]] = defaultdict(deque)
        for index, (_, uses) in enumerate(needed):
            for use in uses:
                self.queues[use].append(index)
        self.ready = {index for index in range(len(needed)) if self._is_ready(index)}
        self.from_stock: dict[int, int] = {}

    def run(self) -> list[Step] | None:
        table = self.table
        waste = table.clock % PASS
        idle = 0
        if not self._play_columns():
            return None
        while table.talon:
            if waste and self._play_stock(waste - 1):
                waste -= 1
                idle = 0
                if not self._play_columns():
                    return None
            elif idle > len(table.talon) + 1:
                return None
            else:
                waste = waste % len(table.talon) + 1
                idle += 1
        return None if self.left else self.line

    def _is_ready(self, index: int) -> bool:
        return all(self.queues[use][0] == index for use in self.needed[index][1])

    def _play(self, card: int, onto: int) -> bool:
        self.line.append((self.real[card], self.real[onto]))
        return self.table.play((card, onto))

    def _play_needed(self, index: int) -> bool:
        step, uses = self.needed[index]
        self.ready.remove(index)
        self.left -= 1
        queues = [self.queues[use] for use in uses]
        for queue in queues:
            queue.popleft()
        self.ready.update(queue[0] for queue in queues if queue and self._is_ready(queue[0]))
        return self._play(*step)

    def _play_columns(self) -> bool:
        """Play all that needs no draw. False if a step turns out to be illegal."""
        table = self.table
        while True:
            for index in sorted(self.ready):
                card = self.needed[index][0][0]
                if card in table.talon:
                    self.from_stock[card] = index
                elif self._play_needed(index):
                    break
                else:
                    return False
            else:
                for pile in table.piles:
                    if pile and self._may_go_home(pile[-1]):
                        self._play(pile[-1], HOME)
                        break
                else:
                    return True

    def _play_stock(self, at: int) -> bool:
        table = self.table
        card = table.talon[at]
        twin = card ^ 1
        if card not in self.from_stock and twin in table.talon:
            spare_twin = self.queues[_PLACE + card] and not self.queues[_PLACE + twin]
            if twin in self.from_stock or spare_twin:
                table.talon = table.talon.translate(
                    bytes.maketrans(bytes((card, twin)), bytes((twin, card)))
                )
                self.real[card], self.real[twin] = self.real[twin], self.real[card]
                card = twin
        if card in self.from_stock:
            return self._play_needed(self.from_stock.pop(card))
        if self.queues[_PLACE + card]:
            return False
        if self._may_go_home(card):
            return self._play(card, HOME)
        # A card that no step needs is laid where no step will look, to shorten later passes.
        for index in range(table.game.width):
            onto = table.last(index)
            fits = card >> 1 >= KINGS if onto >= FLOOR else builds(card, onto)
            if fits and not self.queues[onto]:
                return self._play(card, onto)
        return False

    def _may_go_home(self, card: int) -> bool:
        """Whether a card fits a foundation, where it would be in the way of no step."""
        face, queues = card >> 1, self.queues
        if not fits_home(self.table.home, face):
            return False
        if not self.left:
            return True
        if (
            queues[card]
            or queues[_PLACE + card]
            or queues[_COUNT + face]
            or queues[_COUNT + face - 4]
        ):
            return False
        under = self.table.under(card)
        return not (under and queues[under % HIDDEN])
