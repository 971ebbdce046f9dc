"""A race as the page gets it: the wait for its start, its standings and its result."""

from functools import partial

from bot.web.controls import control, controls_of, to_the_standings
from bot.web.protocol import Json
from render.text import races
from render.text.language import _
from render.text.names import racer_name, short_name
from render.text.parts import parts, texts
from solitaire.service.games.views import GameView
from solitaire.service.races.views import RaceView


def room_message(race: RaceView, viewer: int) -> Json:
    """A racer is here only before the start, and an onlooker to the end."""
    racers: list[Json] = []
    if race.placing_of(viewer) or race.status not in ("countdown", "running", "over"):
        lines = races.before_the_start(race)
    elif race.status == "countdown":
        lines = [races.how_it_goes(race.terms.variant), races.starts(race.deadline)]
    elif race.status == "running":
        lines, racers = [races.ends(race.deadline)], _racers(race, None)
    else:
        lines, racers = [races.verdict(race), *races.result_notes(race)], _placed(race, None)
    return {
        "type": "room",
        "game": str(race.id),
        "title": races.title(race.terms.variant),
        "lines": texts(lines),
        "racers": racers,
        "controls": _room_controls(race, viewer) if race.status == "open" else [],
    }


def _room_controls(race: RaceView, viewer: int) -> list[Json]:
    if race.placing_of(viewer) is None:
        return [control("join", _("Join"), type="start", kind="join", game=str(race.id))]
    ask = partial(control, type="room", game=str(race.id))
    leave = ask("leave", _("Leave"), act="leave")
    if race.caller and race.caller.id == viewer:
        computer = ask("computer", races.add_computer("steady")[0], act="computer")
        return [ask("start", _("Start"), act="start"), computer, leave]
    return [leave]


def standings_message(race: RaceView, viewer: int) -> Json:
    return {"type": "standings", "race": str(race.id), "racers": _racers(race, viewer)}


def _racers(race: RaceView, viewer: int | None) -> list[Json]:
    return [
        {
            "name": racer_name(one.player),
            "short": short_name(one.player),
            "own": one.player.id == viewer,
            "place": one.place,
            "home": one.home,
            "share": one.home / race.terms.variant.cards,
            "note": races.state_of(one) if race.status != "countdown" else "",
        }
        for one in race.placings
    ]


def _placed(race: RaceView, viewer: int | None) -> list[Json]:
    return [
        racer | {"trail": one.trail, "seat": one.seat, "note": races.particulars(one)}
        for racer, one in zip(_racers(race, viewer), race.placings, strict=True)
        if one.place
    ]


def result_of(view: GameView, race: RaceView) -> Json:
    """These parts of the view of an onlooker, or of a racer who has no more moves."""
    viewer = None if view.seat is None else view.on_turn.id
    is_over = race.status == "over"
    own = race.placing_of(viewer)
    places = [one.place for one in race.placings if one.place]
    is_first = own and own.place == 1 and is_over and max(places) > 1
    has_won = is_first or (own and own.end == "cleared")
    lines = [races.verdict(race), *races.result_notes(race)] if is_over else []
    # The race's result follows the end of a game that all share within a second.
    if not is_over and (view.status == "running" or len(view.players) == 1):
        lines = [races.goes_on()]
    # Translators: A button: race again.
    again = control("again", _("Again"), type="start", kind="again", game=str(race.id))
    return {
        "status": "over",
        "result": {
            "headline": "".join(map(str, parts(races.own_result(view, race)))),
            "lines": texts(lines),
            "winner": view.seat if has_won else None,
            "racers": _placed(race, viewer) if is_over else None,
        },
        "controls": [*(to_the_standings(race.source) or [again] * bool(own)), *controls_of(view)]
        * is_over,
    }
