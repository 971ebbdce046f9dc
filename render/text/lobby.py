"""The table's start page."""

from render.text.captions import game_name
from render.text.language import _, ngettext
from render.text.markup import Moment, dotted
from render.text.words import words_of
from solitaire.rules.variants import SIMULTANEOUS_KEY, Variant
from solitaire.service.dailies.model import Attempt
from solitaire.service.games.views import GameView


def goal_of_a_match() -> str:
    return _("Take turns building on shared Aces. Get more cards home than your rival.")


def game_detail(view: GameView) -> str:
    last_played = _("last played {when:R}").format(when=Moment(view.updated_at))
    return dotted(words_of(view).whose_turn(), last_played)


def about_dailies() -> str:
    return _("The same deal for everyone. It can be won.")


def daily_state(attempt: Attempt | None) -> str:
    if attempt is None:
        return _("Not played yet.")
    if not attempt.finished:
        return _("In play.")
    return _("You won it.") if attempt.won else _("You have played it.")


def solo_name(variant: Variant) -> str:
    """The game for two has the name of one of these."""
    return _("Solo Double Solitaire") if variant.key == "double" else game_name(variant)


def solo_detail(variant: Variant) -> str:
    decks = ngettext("{count} deck", "{count} decks", variant.decks).format(count=variant.decks)
    return dotted(decks, _what_sets_apart(variant))


def _what_sets_apart(variant: Variant) -> str:
    if variant.has_reserve:
        return _("a reserve for tight spots")
    if variant.moves_groups:
        return _("cards move in any order")
    if variant.deals_rows:
        return _("deals onto every column")
    if variant.passes:
        text = ngettext("only {count} pass", "only {count} passes", variant.passes)
        return text.format(count=variant.passes)
    return _("Klondike, twice the size") if variant.decks > 1 else _("the classic")


def race_detail(key: str) -> str:
    if key == SIMULTANEOUS_KEY:
        return _("No turns: the quicker card gets the place.")
    return _("One deal for all. Be the first to clear it.")
