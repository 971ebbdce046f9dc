"""What the bot says at the live table, beyond the sentences that it shares with chat."""

from render.text import challenges, names
from render.text.language import _
from render.text.markup import plain
from render.text.names import card_name
from solitaire.rules.moves import DRAW, FOUNDATION, OUT, RESERVE
from solitaire.rules.view import Played
from solitaire.service.games.views import GameView


def spoken(view: GameView, played: Played) -> str:
    """One move, for a screen reader."""
    move, cards = played.move, played.cards
    if move == OUT:
        return _("{loser} resigned.").format(loser=names.player_name(view, played.seat))
    if move == DRAW:
        if view.variant.deals_rows:
            text = _("Dealt {cards}.")
        elif cards:
            text = _("Drew {cards}.")
        else:
            # Translators: For a screen reader. "Passed": ended a turn with no card left to draw.
            text = _("Passed.") if view.variant.is_match else _("Turned the waste over.")
        told = text.format(cards=", ".join(map(card_name, cards)))
    else:
        text = {FOUNDATION: _("{card} home."), RESERVE: _("{card} to the reserve.")}.get(
            move.target, _("{card} to column {n}.")
        )
        told = text.format(card=card_name(cards[0]), n=move.target + 1)
        if played.turned:
            told += " " + _("Turned over {card}.").format(card=card_name(played.turned))
    return f"{names.player_name(view, played.seat)}: {told}" if view.variant.is_match else told


def rematch_note(offer: GameView) -> str:
    if offer.status == "running":
        return _("The rematch has begun.")
    if offer.is_challenger:
        return challenges.waiting(offer)
    name = plain(names.player_name(offer, offer.kind.inviter))
    return _("{name} asks for a rematch.").format(name=name)


def link_is_spent() -> str:
    return _("This link has been used or has expired. Get a new one with /table in Discord.")
