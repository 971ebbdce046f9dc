"""The table's start page."""

from render.text.language import _, ngettext
from render.text.markup import Moment, dotted
from render.text.names import player_name
from render.text.races import name_of
from render.text.reasons import say
from render.text.words import words_of
from solitaire.rules.variants import SIMULTANEOUS_KEY, Variant
from solitaire.rules.violations import because
from solitaire.service.dailies.model import Attempt
from solitaire.service.errors import Refusal
from solitaire.service.games.views import GameView
from solitaire.service.races.views import RaceView

_NAMED = 4


def to_anyone() -> str:
    return _("The channel sees it too. Whoever is first plays you.")


def open_challenge(view: GameView) -> str:
    return _("{name} challenges anyone").format(name=player_name(view, view.kind.inviter))


def about_people(are_any: bool) -> str:
    return _("Tap a name to challenge.") if are_any else _("Nobody else is shown just now.")


def listing(is_listed: bool) -> tuple[str, str]:
    if is_listed:
        return _("Hide me"), _("This server sees you")
    return _("Show me here"), _("Only to this server")


def no_channel() -> str:
    return say(because(Refusal.NO_CHANNEL_TO_POST_IN))


def to_race() -> str:
    return _("Everyone plays at once, for a few minutes.")


def racers(race: RaceView) -> str:
    state = _("waiting for racers") if race.status == "open" else _("under way")
    named = [*map(name_of, race.entrants[:_NAMED]), *["…"] * (len(race.entrants) > _NAMED)]
    return dotted(state, ", ".join(named))


def begun(view: GameView) -> str:
    return _("begun {when:R}").format(when=Moment(view.created_at))


def about_the_record() -> str:
    return _("Streak, bests, ratings and standings")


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
