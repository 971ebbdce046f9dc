"""A race as the page gets it: the wait for its start, its standings and its result."""

from functools import partial

from bot.web.controls import control, controls_of, to_the_standings
from bot.web.protocol import Json
from render.text import races
from render.text.language import _
from render.text.names import racer_name
from render.text.parts import parts, texts
from solitaire.service.games.views import GameView
from solitaire.service.races.views import RaceView


def room_message(race: RaceView, viewer: int) -> Json:
    controls = []
    if race.status == "open":
        ask = partial(control, type="room", game=str(race.id))
        if race.caller and race.caller.id == viewer:
            controls.append(ask("start", _("Start"), act="start"))
        controls.append(ask("leave", _("Leave"), act="leave"))
    return {
        "type": "room",
        "game": str(race.id),
        "title": races.title(race.terms.variant),
        "lines": texts(races.before_the_start(race)),
        "controls": controls,
    }


def standings_message(race: RaceView, viewer: int) -> Json:
    return {"type": "standings", "race": str(race.id), "racers": _racers(race, viewer)}


def _racers(race: RaceView, viewer: int) -> list[Json]:
    return [
        {
            "name": racer_name(one.player),
            "own": one.player.id == viewer,
            "place": one.place,
            "home": one.home,
            "share": one.home / race.terms.variant.cards,
            "note": races.state_of(one) if race.status != "countdown" else "",
        }
        for one in race.placings
    ]


def result_of(view: GameView, race: RaceView) -> Json:
    """For a racer who has no more moves. It takes the place of these parts of their view."""
    viewer, is_over = view.on_turn.id, race.status == "over"
    own = race.placing_of(viewer)
    places = [one.place for one in race.placings if one.place]
    is_first = own and own.place == 1 and is_over and max(places) > 1
    has_won = is_first or (own and own.end == "cleared")
    lines = [races.verdict(race), *races.result_notes(race)] if is_over else [races.goes_on()]
    racers = _racers(race, viewer)
    for racer, one in zip(racers, race.placings, strict=True):
        racer |= {"trail": one.trail, "seat": one.seat}
        racer["note"] = races.particulars(one)
    # Translators: A button: race again.
    again = control("again", _("Again"), type="start", kind="again", game=str(race.id))
    return {
        "status": "over",
        "result": {
            "headline": "".join(map(str, parts(races.own_result(view, race)))),
            "lines": texts(lines),
            "winner": view.seat if has_won else None,
            "racers": [racer for racer in racers if racer["place"]] if is_over else None,
        },
        "controls": [*(to_the_standings(race.source) or [again]), *controls_of(view)] * is_over,
    }
