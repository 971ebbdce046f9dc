"""What the bot says at the live table, beyond the sentences that it shares with chat."""

from render.text import challenges, names
from render.text.language import _
from render.text.markup import plain
from solitaire.service.games.views import GameView


def rematch_note(offer: GameView) -> str:
    if offer.status == "running":
        return _("The rematch has begun.")
    if offer.is_challenger:
        return challenges.waiting(offer)
    name = plain(names.player_name(offer, offer.kind.inviter))
    return _("{name} asks for a rematch.").format(name=name)


def link_is_spent() -> str:
    return _("This link has been used or has expired. Get a new one with /table in Discord.")
