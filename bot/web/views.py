"""A `GameView` as the page gets it."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.web.controls import controls_of
from render.text import challenges, live, results, status, story
from render.text.board import rows_left
from render.text.captions import game_name
from render.text.names import player_name
from render.text.parts import Part, parts
from solitaire.rules.cards import HIDDEN, Card, card_of
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW
from solitaire.rules.view import Played
from solitaire.service.games.views import GameView

Json = dict[str, Any]

_STEPS = ("play", "auto", "missed")


def view_message(view: GameView, before: GameView | None, offer: GameView | None) -> Json:
    """`before` is the last view that this socket was sent, and `offer` a rematch on offer."""
    variant, position, clock = view.variant, view.position, view.clock
    told, notes = _lines(view, offer)
    return {
        "type": "view",
        "game": str(view.id),
        "version": view.version,
        "status": view.status,
        "variant": {
            "key": variant.key,
            "name": game_name(variant),
            "waste": not variant.deals_rows,
            "reserve": variant.has_reserve,
            "match": variant.is_match,
        },
        "seat": view.seat,
        "turn": position.turn,
        "seats": [_seat(view, seat) for seat in range(variant.seats)],
        "foundations": [
            [card_of(rank, suit).code if rank else None for rank in ranks]
            for suit, ranks in enumerate(position.foundations)
        ],
        "legal": _legal(view),
        "dealt": view.status == "running" and view.line.last == "deal",
        "steps": [_step(view, one) for one in _since(view, before)],
        "heading": parts(status.heading(view)),
        "told": texts(told),
        "notes": texts(notes),
        "hint": view.hint.moves.partition(" ")[0] or None if view.hint else None,
        "clock": clock
        and {"deadline": clock.deadline, "now": view.now, "forfeits": clock.forfeits},
        "leg_result": None,
        "result": _result(view),
        "controls": controls_of(view, offer),
    }


def texts(lines: Iterable[str]) -> list[list[Part]]:
    return [parts(line) for line in lines if line]


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards if card != HIDDEN]


def _seat(view: GameView, seat: int) -> Json:
    layout = view.position.layouts[seat]
    return {
        "name": player_name(view, seat),
        "home": layout.home,
        "total": view.totals[seat],
        "columns": [{"down": len(down), "up": _codes(up)} for down, up in layout.columns],
        "stock": len(layout.stock),
        "may_redeal": view.variant.may_redeal(layout.redeals),
        "stock_note": live.stock_note(view, layout.redeals, rows_left(view.cards)),
        "waste": {"count": len(layout.waste), "up": _codes(layout.waste[-3:])},
        "reserve": _codes(layout.reserve),
    }


def _legal(view: GameView) -> list[Json]:
    if not view.may_move:
        return []
    lead = view.position.lead_card
    legal: list[Json] = [{"move": str(move), "card": lead(move).code} for move in view.legal]
    return legal if why_not(view.position, DRAW) else [*legal, {"move": "d", "card": None}]


def _since(view: GameView, before: GameView | None) -> Sequence[Played]:
    """The line grows by one for each move, and by other amounts for undos, redos and hints."""
    if before is None or view.line.last not in _STEPS:
        return ()
    old, new = before.line, view.line
    count = new.length - old.length
    is_straight = (old.root, old.undos, old.hints) == (new.root, new.undos, new.hints)
    return view.recent[-count:] if is_straight and 0 < count <= len(view.recent) else ()


def _step(view: GameView, played: Played) -> Json:
    return {
        "seat": played.seat,
        "move": str(played.move),
        "cards": _codes(played.cards),
        "turned": played.turned.code if played.turned else None,
        "automatic": played.automatic,
        "text": live.spoken(view, played),
    }


def _lines(view: GameView, offer: GameView | None) -> tuple[list[str], list[str]]:
    """What was played, and what else the viewer should know."""
    if view.status == "invited":
        return [], [live.challenge(view), *challenges.invitation(view)[1:]]
    if view.status == "over":
        told = story.turns(view) if view.mode.has_rivals else []
        return told, [live.rematch_asked(offer)] if offer else []
    if view.status != "running":
        return [], challenges.invitation(view)
    if view.mode.has_rivals:
        return story.turns(view), status.match_notes(view)
    last, *notes = status.solo_lines(view, thinking=False)
    return [last], notes


def _result(view: GameView) -> Json | None:
    if (outcome := view.outcome) is None:
        return None
    return {
        "headline": results.poster(view, outcome).headline,
        "lines": texts(results.result_lines(view, outcome)),
        "winner": outcome.winner,
    }
