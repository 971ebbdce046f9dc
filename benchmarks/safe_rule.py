"""Does sending a safe card home ever lose a game? Complete searches of small positions.

Beside the rule in force, looser ones are tried. Their losses show which conditions are needed.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from solitaire.rules.autoplay import safe_now
from solitaire.rules.cards import ACE, KING, SUITS, Card, card_of
from solitaire.rules.moves import FOUNDATION, WASTE, Move
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.snapshot import pack
from solitaire.rules.variants import SOLO_VARIANTS, Variant
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.complete import CompleteSearch
from solitaire.solver.search.packed import Game
from tests.support.endgames import FAMILIES, small_position

Rule = Callable[[Position, Card], bool]
# Most wins show within a few states. Proving a loss takes many, as cards can be taken back.
_WIN_STATES, _PROOF_STATES = 80, 20_000


def is_safe(position: Position, card: Card) -> bool:
    return card in safe_now(position)


def lagging(own: int, other_colour: int, same_colour: int, *, with_stock: bool = True) -> Rule:
    """The rule that lets each kind of foundation be so many ranks below the card."""

    def rule(position: Position, card: Card) -> bool:
        def allowed(suit: int) -> int:
            if suit == card.suit:
                return own
            return same_colour if card_of(ACE, suit).red == card.red else other_colour

        if position.layout.stock and not with_stock:
            return False
        return all(min(position.foundations[s]) >= card.rank - allowed(s) for s in SUITS)

    return rule


def rules_for(variant: Variant) -> dict[str, Rule]:
    if not variant.moves_groups:
        return {"in force": is_safe, "own suit ignored": lagging(KING, 2, 3)}
    return {
        "in force": is_safe,
        "with rows left": lagging(1, 1, 2),
        "other colour r-2": lagging(1, 2, 2, with_stock=False),
        "same colour r-3": lagging(1, 1, 3, with_stock=False),
    }


def is_winnable(position: Position, states: int) -> bool | None:
    """By the search that tries every move and knows nothing of safe cards. None if too large."""
    game = Game(position.variant)
    search = CompleteSearch(game, game.pack(position), Budget(None))
    if search.advance(states) is not None:
        return True
    return False if search.lost else None


def trials(family: Variant, positions: int, seed: int) -> Iterator[tuple[str, str, Position, Move]]:
    """For each card that a rule sends home in a position known to be won: rule and outcome."""
    chance = Random(seed)
    rules = rules_for(family)
    for _ in range(positions):
        position = small_position(family, chance)
        layout = position.layout
        for pile in (*range(len(layout.columns)), WASTE):
            cards = layout.face_up(pile)
            if not cards or not position.fits_home(cards[-1]):
                continue
            names = [name for name, rule in rules.items() if rule(position, cards[-1])]
            if not names:
                continue
            move = Move(pile, FOUNDATION)
            after = play(position, move)
            won = is_winnable(after, _WIN_STATES)
            if not won and not is_winnable(position, _WIN_STATES):
                break
            if won is None:
                won = is_winnable(after, _PROOF_STATES)
            outcome = {True: "kept", False: "lost", None: "undecided"}[won]
            yield from ((name, outcome, position, move) for name in names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    games = {**FAMILIES, **SOLO_VARIANTS}
    parser.add_argument("--family", action="append", choices=games, help="or a game. Default: all")
    parser.add_argument("--positions", type=int, default=20_000, help="for each family")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--examples", action="store_true", help="print each rule's smallest loss")
    options = parser.parse_args()
    unsafe = False
    for family in options.family or FAMILIES:
        counts: Counter[tuple[str, str]] = Counter()
        losses: dict[str, list[tuple[Position, Move]]] = {}
        for name, outcome, position, move in trials(games[family], options.positions, options.seed):
            counts[name, outcome] += 1
            if outcome == "lost":
                losses.setdefault(name, []).append((position, move))
        for name in rules_for(games[family]):
            lost = counts[name, "lost"]
            print(
                f"{family:8} {name:17} lost {lost} of {lost + counts[name, 'kept']};"
                f" {counts[name, 'undecided']} undecided",
                flush=True,
            )
            if lost and options.examples:
                position, move = min(
                    losses[name], key=lambda one: one[0].variant.cards - one[0].layout.home
                )
                print(f"  {move} in {pack(position)}\n  {position.layout}")
        unsafe |= "in force" in losses
    if unsafe:
        raise SystemExit("The rule in force lost a winnable position")


if __name__ == "__main__":
    main()
