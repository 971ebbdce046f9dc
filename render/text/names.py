"""What cards, piles, moves, players and games are called."""

from collections import Counter
from collections.abc import Sequence

from render.text.captions import SEAT_SYMBOLS, game_name
from render.text.language import N_, _, ngettext
from render.text.markup import dotted, plain
from solitaire.rules.cards import Card
from solitaire.rules.moves import FOUNDATION, RESERVE, WASTE, Move
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import StockPlay
from solitaire.rules.variants import Variant
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE, COMPUTER

_SUITS = (N_("spades"), N_("hearts"), N_("diamonds"), N_("clubs"))
_RANKS = {1: N_("Ace"), 11: N_("Jack"), 12: N_("Queen"), 13: N_("King")}
_PILES = {WASTE: N_("waste"), RESERVE: N_("reserve"), FOUNDATION: N_("home")}
_COMPUTERS = {"easy": N_("Easy computer"), "hard": N_("Hard computer")}
_GRADES = {"easy": N_("easy"), "medium": N_("medium"), "hard": N_("hard")}


def suit_name(suit: int) -> str:
    return _(_SUITS[suit])


def rank_name(rank: int) -> str:
    return _(_RANKS[rank]) if rank in _RANKS else str(rank)


def card_name(card: Card) -> str:
    return _("{rank} of {suit}").format(rank=rank_name(card.rank), suit=suit_name(card.suit))


def pile_label(pile: int) -> str:
    return _(_PILES[pile]) if pile in _PILES else str(pile + 1)


def cards(count: int) -> str:
    return ngettext("{count:,} card", "{count:,} cards", count).format(count=count)


def moves(count: int) -> str:
    return ngettext("{count:,} move", "{count:,} moves", count).format(count=count)


def draws(count: int) -> str:
    return ngettext("{count:,} draw", "{count:,} draws", count).format(count=count)


def effort(card_moves: int, undos: int, hints: int) -> str:
    return dotted(
        ngettext("{count:,} hint", "{count:,} hints", hints).format(count=hints),
        ngettext("{count:,} undo", "{count:,} undos", undos).format(count=undos),
        moves(card_moves),
    )


def card_to(card: Card, target: int) -> str:
    return f"{card} → {pile_label(target)}"


def stock_play(variant: Variant, offer: StockPlay) -> str:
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
            what = _("{card} from {pile}").format(card=what, pile=pile_label(move.source))
        labels[move] = f"{what} → {pile_label(move.target)}"
    return labels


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


def player_name(view: GameView, seat: int) -> str:
    """As it is, for a label or a picture."""
    player = view.players[seat]
    if player.id == COMPUTER:
        return computer_name(view.terms.level)
    return _("Anyone") if player.id == ANYONE else stored_name(player.name)


def seat_name(view: GameView, seat: int) -> str:
    """With the seat's emblem, and safe in markdown."""
    return f"{SEAT_SYMBOLS[seat]} {plain(player_name(view, seat))}"


def grade_name(grade: str) -> str:
    return _(_GRADES[grade])


def title(view: GameView) -> str:
    name = game_name(view.variant)
    return _("{game} daily, {day}").format(game=name, day=view.day) if view.day else name
