"""The games. Each is a row of settings that the rest of the rules read."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    decks: int  # for each seat
    columns: tuple[int, ...]  # cards dealt to each column
    deals_rows: bool = False  # a draw puts a card on every column, and there is no waste
    passes: int | None = None  # through the stock; None is unlimited
    kings_only: bool = True  # what may fill an empty column
    take_back: bool = True  # from a foundation
    moves_groups: bool = False  # a card moves with all that lies on it, in order or not
    has_reserve: bool = False
    seats: int = 1
    is_simultaneous: bool = False  # every seat may move at any time

    @property
    def is_match(self) -> bool:
        """Whether several seats share the foundations, in turns or not."""
        return self.seats > 1

    @property
    def has_turns(self) -> bool:
        return self.is_match and not self.is_simultaneous

    @property
    def cards(self) -> int:
        """How many cards each seat has to bring home."""
        return 52 * self.decks

    @property
    def foundations_per_suit(self) -> int:
        return self.decks * self.seats

    def may_redeal(self, redeals: int) -> bool:
        """Whether the waste may be turned over once more."""
        return not self.deals_rows and (self.passes is None or redeals + 1 < self.passes)


def _stairs(columns: int) -> tuple[int, ...]:
    return tuple(range(1, columns + 1))


MATCH = Variant("match", "Two-player Double Solitaire", 1, _stairs(7), take_back=False, seats=2)

SOLO_VARIANTS = {
    variant.key: variant
    for variant in (
        Variant("double", "Solo Double Solitaire", 2, _stairs(9)),
        Variant("milligan-harp", "Milligan Harp", 2, _stairs(8), deals_rows=True, kings_only=False),
        Variant("klondike", "Klondike", 1, _stairs(7)),
        Variant("harp", "Harp", 2, _stairs(9), passes=4),
        Variant(
            "milligan-yukon",
            "Milligan Yukon",
            2,
            _stairs(8),
            deals_rows=True,
            kings_only=False,
            moves_groups=True,
        ),
        Variant(
            "miss-milligan",
            "Miss Milligan",
            2,
            (1,) * 8,
            deals_rows=True,
            take_back=False,
            has_reserve=True,
        ),
    )
}
VARIANTS = {**SOLO_VARIANTS, MATCH.key: MATCH}

SIMULTANEOUS_KEY = "simultaneous"
# By the number of seats.
SIMULTANEOUS = {
    seats: replace(
        MATCH,
        key=SIMULTANEOUS_KEY,
        name="Simultaneous Solitaire",
        seats=seats,
        is_simultaneous=True,
    )
    for seats in range(2, 7)
}


def variant_for(key: str, seats: int) -> Variant:
    return SIMULTANEOUS[seats] if key == SIMULTANEOUS_KEY else VARIANTS[key]
