"""A game's offers, as the page gets them."""

from collections.abc import Iterator
from functools import lru_cache

from bot.web.protocol import Json
from render.text import names, reactions
from render.text.captions import grade_choices
from render.text.language import _, current
from render.text.offers import label, question
from render.text.parts import parts
from solitaire.rules import shortcuts
from solitaire.rules.moves import pile_code
from solitaire.service.games.model import Source
from solitaire.service.games.offers import Offer, Offers, offers
from solitaire.service.games.reactions import may_react
from solitaire.service.games.views import GameView
from solitaire.service.tournaments.model import OWNER

# The stock is tapped, files are for chat, and the menu has the reminder and the moves.
_NO_CONTROL = ("draw", "export", "remind", "moves")


def controls_of(view: GameView, rematch: GameView | None = None) -> list[Json]:
    offered = offers(view)
    shown = (offer for name, offer in offered.items() if name not in _NO_CONTROL)
    own = [_control_for(view, offer, rematch) for offer in shown]
    if view.status == "over":
        own = to_the_standings(view.source) + own
    return [*own, *_new_deals(view, offered), *_stock_plays(view), *_for_company(view, rematch)]


def to_the_standings(source: Source | None) -> list[Json]:
    """From a result back to its tournament, which is on the start page."""
    if source and source.owner == OWNER:
        send = {"type": "tournament", "game": str(source.id), "act": "standings"}
        return [control("standings", _("Standings"), True, "", **send)]
    return []


def control(name: str, label: str, enabled: bool = True, confirm: str = "", **send: object) -> Json:
    return {
        "name": name,
        "label": label,
        "enabled": enabled,
        "confirm": parts(confirm) if confirm else None,
        "send": send if "type" in send else {"type": "command", "name": name, **send},
    }


def _control_for(view: GameView, offer: Offer, rematch: GameView | None) -> Json:
    name = offer.name
    if name == "rematch" and rematch and rematch.status == "running":
        return control(name, _("Go to the rematch"), type="open", game=str(rematch.id))
    if name == "rematch" and rematch and not rematch.is_challenger:
        text = _("Accept the rematch")
        return control(name, text, type="start", kind="accept", game=str(rematch.id))
    confirm = question(view, name) if offer.asks_first else ""
    laid_out = control(name, label(view, name), offer.enabled, confirm, **_send_for(view, name))
    return laid_out | {"pressing": offer.is_pressing}


def _send_for(view: GameView, name: str) -> Json:
    """Empty for a command."""
    match name:
        case "again":
            return _new_deal(view, view.kind.grade)
        case "redeal":
            return _new_deal(view, view.kind.grade) | {"game": str(view.id)}
        case "rematch":
            return {"type": "start", "kind": "rematch", "game": str(view.id)}
        case "lesson":
            return {"type": "start", "kind": "lesson"}
        case "computer":
            return {"type": "start", "kind": "computer", "level": "easy"}
        case "share" | "review" | "replay":
            return {"type": name, "game": str(view.id)}
    return {}


def _new_deal(view: GameView, grade: str) -> Json:
    return {"type": "start", "kind": "solo", "variant": view.variant.key, "grade": grade}


def _new_deals(view: GameView, offered: Offers) -> Iterator[Json]:
    """Of each grade. A daily is not given up for one, but waits on the start page."""
    if not view.kind.deals_anew or view.seat is None:
        return
    redeal = offered.get("redeal")
    if not (redeal or "again" in offered):
        name = "redeal" if view.is_in_play else "again"
        yield control(name, label(view, name), **_new_deal(view, view.kind.grade))
    confirm = question(view, "redeal") if redeal and redeal.asks_first else ""
    given_up = {"game": str(view.id)} if redeal else {}
    for grade, text in grade_choices().items():
        yield control("graded", text, True, confirm, **_new_deal(view, grade), **given_up)


def _for_company(view: GameView, rematch: GameView | None) -> list[Json]:
    if view.seat is None and rematch and rematch.status == "running":
        return [control("rematch", _("Watch the rematch"), type="open", game=str(rematch.id))]
    return [_react(current(), view.id)] if may_react(view) else []


@lru_cache(maxsize=1024)  # every move of a match sends it
def _react(_language: str, game_id: int) -> Json:
    choices = [
        {"label": text, "send": {"type": "react", "game": str(game_id), "reaction": name}}
        for name, text in reactions.choices().items()
    ]
    return control("react", reactions.react(), type="reactions", choices=choices)


def _stock_plays(view: GameView) -> Iterator[Json]:
    for offer in shortcuts.stock_plays(view.position) if view.may_move else ():
        text = _("Stock {move}").format(move=names.stock_play(view.variant, offer))
        yield control("stock", text, draws=offer.draws, target=pile_code(offer.target))
