"""What the bot says at the live table, beyond the sentences that it shares with chat."""

from render.text import challenges, names
from render.text.language import _, ngettext
from render.text.markup import Moment, dotted, plain
from render.text.names import card_name
from render.text.words import words_of
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE
from solitaire.rules.view import Played
from solitaire.service.dailies.model import Attempt
from solitaire.service.games.views import GameView


def spoken(view: GameView, played: Played) -> str:
    """One move, for a screen reader."""
    move, cards = played.move, played.cards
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


def game_detail(view: GameView) -> str:
    last_played = _("last played {when:R}").format(when=Moment(view.updated_at))
    return dotted(words_of(view).whose_turn(), last_played)


def lobby_titles() -> dict[str, str]:
    return {
        "games": _("Your games"),
        "dailies": _("Today's dailies"),
        "races": _("Race three computers"),
        "solo": _("A new solo game"),
        "computer": _("Against the computer"),
        "finished": _("Finished games"),
    }


def daily_state(attempt: Attempt | None) -> str:
    if attempt is None:
        return _("The same deal for everyone. It can be won.")
    if not attempt.finished:
        return _("In play.")
    return _("You won it.") if attempt.won else _("You have played it.")


def solo_detail(decks: int, columns: int) -> str:
    return dotted(
        ngettext("{count} deck", "{count} decks", decks).format(count=decks),
        ngettext("{count} column", "{count} columns", columns).format(count=columns),
    )


def race_detail(is_simultaneous: bool) -> str:
    if is_simultaneous:
        return _("No turns: the quicker card gets the place.")
    return _("One deal for all. Be the first to clear it.")


def computer_detail() -> str:
    return _("Two-player Double Solitaire, with no clock.")


def link_is_spent() -> str:
    return _("This link has been used or has expired. Get a new one with /table in Discord.")
