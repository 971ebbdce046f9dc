"""How a game is shown just now. None of this is game state."""

from collections.abc import Sequence
from typing import NamedTuple

from render.art.theme import Theme
from solitaire.rules.moves import Move
from solitaire.rules.violations import Reason
from solitaire.service.players.model import Player, Preferences


class Options(NamedTuple):
    pictures: bool = True  # False where the bot may not attach files
    page: int = 0  # of the menu of other moves
    picked: int | None = None  # the pile whose card is in hand
    choices: Sequence[Move] = ()  # lengths of run to choose from
    thinking: bool = False  # about a hint
    beaten: Reason | None = None  # to a place on a foundation, just now
    rivals: str = ""  # how they stand, in a same-deal race
    is_new: bool = False  # the game has had no message yet
    has_newcomer: bool = False  # for a challenge: it may be somebody's first match
    has_table: bool = False  # the host serves the live table
    is_visit: bool = False  # only an interaction's token can change the message
    own_link: str | None = None  # on a visit: it adds the app to one's account


class Style(NamedTuple):
    theme: Theme
    picture: bool
    text: bool


def theme_of(*wishes: Preferences) -> Theme:
    """On a shared board, what helps either player to read it is on."""
    return Theme(
        four_colour=any(wish.four_colour for wish in wishes),
        high_contrast=any(wish.high_contrast for wish in wishes),
        light=all(wish.light for wish in wishes),
    )


def style_for(players: Sequence[Player], options: Options) -> Style:
    wishes = [player.preferences for player in players if player.is_person] or [Preferences()]
    picture = options.pictures and not all(wish.text_only for wish in wishes)
    return Style(theme_of(*wishes), picture, not picture or any(w.text_only for w in wishes))
