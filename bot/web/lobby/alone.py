"""What needs nobody else: dailies, solo games, and races against computers."""

from bot.web.lobby.shelves import Cards, Look, opening, shelf, start, tile
from bot.web.protocol import RACES, Json
from bot.web.starting import race_terms
from render.text import lobby as words
from render.text.captions import game_name
from render.text.language import _
from render.text.races import title
from solitaire.rules.variants import SOLO_VARIANTS, Variant
from solitaire.service import topics
from solitaire.service.dailies.attempts import todays_attempts
from solitaire.service.dailies.model import Attempt
from solitaire.service.instants import DAY
from solitaire.solver.advice.dealer import DAILY_VARIANTS

_COMMON = sorted(DAILY_VARIANTS, key=lambda key: SOLO_VARIANTS[key].decks)
RACE_CARDS = ("AH", "AS")


def cards_of(variant: Variant) -> Cards:
    """A card for each deck, and a face of its own for each game."""
    number = [*SOLO_VARIANTS].index(variant.key)
    return [None] * (variant.decks - 1) + ["JT9876"[number % 6] + "DCHS"[number % 4]]


async def dailies(look: Look) -> list[Json]:
    look.changes.follow(topics.player(look.player_id))
    look.changes.again_in(DAY - look.service.clock() % DAY)
    attempts = await todays_attempts(look.service, look.player_id)
    tiles = (_daily(SOLO_VARIANTS[key], attempts[key]) for key in _COMMON)
    return [shelf("dailies", _("Today's dailies"), tiles, note=words.about_dailies())]


def _daily(variant: Variant, attempt: Attempt | None) -> Json:
    send = start("daily", variant=variant.key)
    if attempt and not attempt.finished:  # that very game, whatever day it is by the time of a tap
        send = opening(attempt.game_id)
    return tile(game_name(variant), words.daily_state(attempt), send, cards_of(variant))


async def solo(_look: Look) -> list[Json]:
    tiles = {
        key: tile(game_name(one), words.solo_detail(one), start("solo", variant=key), cards_of(one))
        for key, one in SOLO_VARIANTS.items()
    }
    common, rare = [tiles.pop(key) for key in _COMMON], [*tiles.values()]
    named = ", ".join(one["label"] for one in rare)
    more = tile(_("More solo games"), named, None, (None, None), behind=rare)
    return [shelf("solo", _("A new solo game"), [*common, more])]


async def races(_look: Look) -> list[Json]:
    return [shelf("races", _("Race three computers"), [race_tile("race", key) for key in RACES])]


def race_tile(kind: str, key: str) -> Json:
    label = title(race_terms(key).variant)
    return tile(label, words.race_detail(key), start(kind, variant=key), RACE_CARDS)
