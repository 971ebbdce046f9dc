"""What cards, piles, moves, players and games are called."""

from collections import Counter
from collections.abc import Sequence

from render.text import formats
from render.text.emblems import SEAT_SYMBOLS
from render.text.language import N_, NP_, _, ngettext, pgettext
from render.text.markup import dotted, plain
from solitaire.rules.cards import Card
from solitaire.rules.legality import card_moves
from solitaire.rules.moves import FOUNDATION, RESERVE, WASTE, Move
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import StockPlay
from solitaire.rules.variants import Variant
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE, COMPUTER, RACERS, Player

_SUITS = (N_("spades"), N_("hearts"), N_("diamonds"), N_("clubs"))
_CARDS = (
    # Translators: A card's name. {rank} is a number, Ace, Jack, Queen or King.
    N_("{rank} of spades"),
    N_("{rank} of hearts"),
    N_("{rank} of diamonds"),
    N_("{rank} of clubs"),
)
_RANKS = {1: N_("Ace"), 11: N_("Jack"), 12: N_("Queen"), 13: N_("King")}
_PILES = {
    # Translators: The pile of drawn cards, in a move's label. One short word.
    WASTE: NP_("pile", "waste"),
    RESERVE: NP_("pile", "reserve"),
    # Translators: The foundations, on a button such as "7♥ → home". One short word.
    FOUNDATION: NP_("pile", "home"),
}
_PILE_BUTTONS = {
    # Translators: A button in a row of five: about 7 letters.
    WASTE: NP_("pile button", "Waste"),
    RESERVE: NP_("pile button", "Reserve"),
    # Translators: The foundations. A button in a row of five: about 7 letters.
    FOUNDATION: NP_("pile button", "Home"),
}
_FROM = {
    # Translators: The first half of a button such as "7♥ from waste → 3". Keep it short.
    WASTE: N_("{card} from waste"),
    RESERVE: N_("{card} from reserve"),
    FOUNDATION: N_("{card} from home"),
}
_COMPUTERS = {
    "easy": N_("Easy computer"),
    "medium": N_("Medium computer"),
    "hard": N_("Hard computer"),
    "expert": N_("Expert computer"),
}
_RACERS = {
    "slow": N_("Slow computer"),
    "steady": N_("Steady computer"),
    "quick": N_("Quick computer"),
}
_SHORT_RACERS = {
    # Translators: A computer rival, where there is room for about 7 letters.
    "slow": NP_("computer racer", "🐢 Slow"),
    "steady": NP_("computer racer", "🐕 Steady"),
    "quick": NP_("computer racer", "🐇 Quick"),
}
_GRADES = {
    "easy": NP_("grade of a deal", "easy"),
    "medium": NP_("grade of a deal", "medium"),
    "hard": NP_("grade of a deal", "hard"),
}


def suit_name(suit: int) -> str:
    return _(_SUITS[suit])


def rank_name(rank: int) -> str:
    return _(_RANKS[rank]) if rank in _RANKS else str(rank)


def card_name(card: Card) -> str:
    return _(_CARDS[card.suit]).format(rank=rank_name(card.rank))


def pile_label(pile: int) -> str:
    return pgettext(*_PILES[pile]) if pile in _PILES else str(pile + 1)


def pile_button(pile: int) -> str:
    return pgettext(*_PILE_BUTTONS[pile]) if pile in _PILE_BUTTONS else str(pile + 1)


def deal_button() -> str:
    # Translators: The button "Deal ({count})", named without its count.
    return pgettext("button", "Deal")


def card_from(pile: int) -> str:
    """With `{card}` and `{n}` still to be filled in."""
    if pile in _FROM:
        return _(_FROM[pile])
    # Translators: The first half of a button such as "7♥ from 5 → 3". {n} is a column.
    return _("{card} from {n}")


def cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=formats.number(count))


def moves(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=formats.number(count))


def draws(count: int) -> str:
    # Translators: Cards taken from the stock, not ties.
    return ngettext("{count} draw", "{count} draws", count).format(count=formats.number(count))


def won(count: int) -> str:
    # Translators: Games or dailies.
    return ngettext("{count} won", "{count} won", count).format(count=count)


def home_of(home: int, variant: Variant) -> str:
    # Translators: So many cards are on the foundations. Keep it short: it heads every board.
    return _("{home} of {total} home").format(home=home, total=variant.cards)


def effort(card_moves: int, undos: int, hints: int, *, brief: bool = False) -> str:
    """If `brief`, without what is none."""
    counts = [
        (ngettext("{count} hint", "{count} hints", hints), hints),
        (ngettext("{count} undo", "{count} undos", undos), undos),
    ]
    shown = (text.format(count=formats.number(n)) for text, n in counts if n or not brief)
    return dotted(*shown, moves(card_moves))


def card_to(card: Card, target: int) -> str:
    return f"{card} → {pile_label(target)}"


def stock_play(variant: Variant, offer: StockPlay) -> str:
    # Translators: The move needs another pass through the stock.
    text = _("{move} (new pass)") if variant.passes and offer.redeals else "{move}"
    return text.format(move=card_to(offer.card, offer.target))


def move_labels(position: Position, legal: Sequence[Move]) -> dict[Move, str]:
    """`7♥ → 3`, and more only where twins make that mean two moves."""
    leads = {move: position.lead_card(move) for move in legal}
    alike = Counter((card, move.target) for move, card in leads.items())
    same_pile = Counter((card, move.source, move.target) for move, card in leads.items())
    labels = {}
    for move, card in leads.items():
        what = str(card)
        if same_pile[card, move.source, move.target] > 1:
            what += f" ({cards(move.length)})"
        if alike[card, move.target] > 1 or move.source == FOUNDATION:
            what = card_from(move.source).format(card=what, n=move.source + 1)
        labels[move] = f"{what} → {pile_label(move.target)}"
    return labels


def move_label(position: Position, move: Move) -> str:
    return move_labels(position, list(card_moves(position)))[move]


def move_origin(move: Move) -> str:
    if move.source == WASTE:
        return _("1 card from the waste")
    if move.source == FOUNDATION:
        return _("1 card from home")
    count = move.length
    if move.source == RESERVE:
        text = ngettext("{count} card from the reserve", "{count} cards from the reserve", count)
    else:
        text = ngettext("{count} card from column {n}", "{count} cards from column {n}", count)
    return text.format(count=count, n=move.source + 1)


def stored_name(name: str) -> str:
    """Of a person, who has none once they have deleted their data."""
    return name or _("Deleted player")


def computer_name(level: str) -> str:
    return _(_COMPUTERS[level])


def racer_name(player: Player) -> str:
    if speed := RACERS.get(player.id):
        return f"{_(_RACERS[speed])} {player.name}".strip()
    return stored_name(player.name)


def short_name(player: Player) -> str:
    """Of a computer racer, with what tells it from the others first. Anyone else has none."""
    speed = RACERS.get(player.id)
    return pgettext(*_SHORT_RACERS[speed]).replace(" ", f"{player.name} ", 1) if speed else ""


def player_name(view: GameView, seat: int) -> str:
    """As it is, for a label or a picture."""
    player = view.players[seat]
    if player.id == COMPUTER:
        return computer_name(view.kind.computer_level)
    # Translators: In place of a name, on a challenge that is open to all.
    return _("Anyone") if player.id == ANYONE else racer_name(player)


def seat_name(view: GameView, seat: int) -> str:
    """With the seat's emblem, and safe in markdown."""
    return f"{SEAT_SYMBOLS[seat]} {plain(player_name(view, seat))}"


def grade_name(grade: str) -> str:
    return pgettext(*_GRADES[grade])
