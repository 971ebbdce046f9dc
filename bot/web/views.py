"""A `GameView` as the page gets it."""

from collections.abc import Iterable, Sequence

from bot.web.controls import controls_of
from bot.web.figures import figures_of, tiles_of
from bot.web.protocol import Json
from render.text import live, match_results, reactions, story
from render.text.board import stock_note
from render.text.captions import game_name
from render.text.names import player_name, short_name
from render.text.parts import parts, texts
from render.text.words import words_of
from solitaire.rules.cards import DECK, HIDDEN, SUITS, Card
from solitaire.rules.legality import why_not
from solitaire.rules.moves import DRAW, FOUNDATION
from solitaire.rules.view import Played
from solitaire.service.games.views import GameView

_STEPS = ("play", "auto", "missed")
_TOPS = [[None, *(card.code for card in DECK if card.suit == suit)] for suit in SUITS]


def view_message(view: GameView, before: GameView | None, offer: GameView | None) -> Json:
    """`before` is the last view that this socket was sent, and `offer` a rematch of this game."""
    if before and _only_rivals_changed(view, before):
        steps = _steps(view, before)
        seats = _seats(view, before)
        return {"type": "rivals", "version": view.version, "seats": seats, "steps": steps}
    variant, position = view.variant, view.position
    words = words_of(view)
    told, notes = words.at_table()
    notes += [live.rematch_note(offer)] if offer and view.seat is not None else []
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
            "match": variant.has_turns,
            "shared": variant.is_simultaneous,
            "kings_only": variant.kings_only,
            "take_back": variant.take_back,
            "groups": variant.moves_groups,
        },
        "race": str(view.source.id) if view.source and view.source.owner == "race" else None,
        "seat": view.seat,
        "turn": position.turn,
        "seats": _seats(view, before),
        "foundations": [
            [_TOPS[suit][rank] for rank in ranks] for suit, ranks in enumerate(position.foundations)
        ],
        "legal": _legal(view),
        "dealt": view.status == "running" and view.line.last == "deal",
        "steps": _steps(view, before),
        "heading": parts(words.heading()),
        "told": texts(told),
        "notes": texts(notes),
        "instruction": parts(words.instruction()) or None,
        "hint": view.hint.moves.partition(" ")[0] or None if view.hint else None,
        "clock": _clock(view),
        "figures": figures_of(view),
        "leg_result": None,
        "result": _result(view),
        "controls": controls_of(view, offer),
    }


def end_of_leg(leg: GameView, before: GameView, view: GameView) -> Json:
    """For the first `view` of a second leg: how the first ended, and its moves since `before`."""
    assert leg.outcome is not None
    count = view.line.length - len(view.recent) - before.line.length
    last = (
        leg.recent[-count:] if _is_straight(view, before) and 0 < count <= len(leg.recent) else ()
    )
    lines = match_results.leg_lines(leg, leg.outcome)
    return {"leg_result": texts(lines), "steps": [step_of(leg, one, True) for one in last]}


def reaction_messages(view: GameView, before: GameView | None) -> list[Json]:
    """Only what was said while this page was there."""
    return [
        {
            "type": "reaction",
            "seat": said.seat,
            "own": said.seat == view.seat,
            "name": player_name(view, said.seat),
            "text": reactions.choices()[said.reaction],
        }
        for said in view.said
        if before and said.revision > before.revision
    ]


def _clock(view: GameView) -> Json | None:
    if view.clock:
        return {"deadline": view.clock.deadline, "now": view.now, "forfeits": view.clock.forfeits}
    if view.kind.period is None or view.status not in ("countdown", "running"):
        return None
    starts_at, ends_at = view.kind.period
    deadline = starts_at if view.status == "countdown" else ends_at
    return {"deadline": deadline, "now": view.now, "forfeits": False}


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards if card != HIDDEN]


def _only_rivals_changed(view: GameView, before: GameView) -> bool:
    """Six moves a second to six players would be much for a phone's line, and for the bot."""
    return (
        view.variant.is_simultaneous
        and view.is_in_play
        and before.is_in_play
        and view.line.last == "play"
        and view.position.foundations == before.position.foundations
        and view.position.layout == before.position.layout
        and (view.counting, view.kind.period) == (before.counting, before.kind.period)
    )


def _seats(view: GameView, before: GameView | None) -> list[Json | None]:
    """Of a simultaneous game, None for those that the page has already."""
    is_same_table = before and view.variant.is_simultaneous and view.players == before.players
    known = before.position.layouts if before and is_same_table else ()
    return [
        None if known and layout == known[seat] else seat_of(view, seat)
        for seat, layout in enumerate(view.position.layouts)
    ]


def seat_of(view: GameView, seat: int) -> Json:
    layout = view.position.layouts[seat]
    return {
        "name": short_name(view.players[seat]) or player_name(view, seat),
        "home": layout.home,
        "total": view.totals[seat],
        "columns": [{"down": len(down), "up": _codes(up)} for down, up in layout.columns],
        "stock": len(layout.stock),
        "may_redeal": view.variant.may_redeal(layout.redeals),
        "stock_note": "" if view.variant.is_match else stock_note(view.cards, layout.redeals),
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
    is_straight = old.root == new.root and _is_straight(view, before)
    return view.recent[-count:] if is_straight and 0 < count <= len(view.recent) else ()


def _is_straight(view: GameView, before: GameView) -> bool:
    return (view.line.undos, view.line.hints) == (before.line.undos, before.line.hints)


def _steps(view: GameView, before: GameView | None) -> list[Json]:
    return [step_of(view, one, _is_worth_telling(view, one)) for one in _since(view, before)]


def step_of(view: GameView, played: Played, is_told: bool) -> Json:
    return {
        "seat": played.seat,
        "move": str(played.move),
        "cards": _codes(played.cards),
        "turned": played.turned.code if played.turned else None,
        "automatic": played.automatic,
        "text": story.spoken(view, played) if is_told else "",
    }


def _is_worth_telling(view: GameView, played: Played) -> bool:
    """Five rivals move faster than anyone can read."""
    is_own = played.seat == view.seat
    return is_own or not view.variant.is_simultaneous or played.move.target == FOUNDATION


def _result(view: GameView) -> Json | None:
    if (outcome := view.outcome) is None:
        return None
    words, tiles = words_of(view), tiles_of(view, outcome)
    headline, lines = words.result_at_table(outcome)
    in_tiles = words.figure_lines(outcome) if tiles else []
    return {
        "headline": headline,
        "lines": texts([one for one in lines if one not in in_tiles]),
        "figures": tiles,
        "winner": outcome.winner,
    }
