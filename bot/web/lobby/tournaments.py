"""The tournaments that concern a player: their standings, and what the player can do in each."""

from bot.web.lobby.shelves import Look, opening, shelf, tile
from bot.web.protocol import Json
from bot.web.tournaments import asking
from render.text import tournaments as text
from render.text.language import _
from render.text.markup import dotted
from render.text.names import racer_name
from solitaire.service import topics
from solitaire.service.tournaments import listing
from solitaire.service.tournaments.model import Tournament
from solitaire.service.tournaments.standings import Standing, standings

_LISTED = 8


async def tournaments(look: Look) -> list[Json]:
    found = await listing.concerning(look.service, look.sign_in)
    servers = {look.sign_in.guild_id, *(one.address.guild_id for one in found)}
    look.changes.also([topics.player(look.player_id), *map(topics.tournaments, servers)])
    return [one for tournament in found for one in _shelves(tournament, look.player_id)]


def _shelves(tournament: Tournament, viewer: int) -> list[Json]:
    name, title = f"tournament {tournament.id}", f"🏆 {text.title(tournament.terms)}"
    if tournament.status == "open":
        note = dotted(*(line.removeprefix("-# ") for line in text.before_the_start(tournament)))
        return [shelf(name, title, _actions(tournament, viewer), note=note, small=True)]
    note = dotted(text.state(tournament), text.own_state(tournament, viewer))
    table, own = standings(tournament) if tournament.rounds else [], tournament.number_of(viewer)
    rows = [_row(tournament, row, own) for row in table]
    shown = [one for n, one in enumerate(rows) if n < _LISTED or table[n].number == own]
    if len(shown) < len(rows):
        shown.append(tile(_("All players"), "", None, behind=rows))
    return [
        shelf(name, title, _actions(tournament, viewer), note=note, small=True),
        shelf(f"standings {tournament.id}", _("Standings"), shown, within=name),
    ]


def _row(tournament: Tournament, row: Standing, own: int | None) -> Json:
    detail = dotted(text.points(tournament.terms, row.points), text.remark(tournament, row))
    return tile(f"{row.place}. {racer_name(row.player)}", detail, None, urgent=row.number == own)


def _actions(tournament: Tournament, viewer: int) -> list[Json]:
    actions = []
    if game_id := tournament.game_of(viewer):
        actions.append(tile(_("My board"), "", opening(game_id), urgent=True))
    if tournament.may_join(viewer):
        actions.append(tile(_("Join"), "", asking(tournament.id, "join"), urgent=True))
    if tournament.status == "open" and tournament.caller.id == viewer:
        actions.append(tile(_("Start"), "", asking(tournament.id, "start"), urgent=True))
    if tournament.has_rounds_to_come and tournament.number_of(viewer) in tournament.active:
        actions.append(tile(_("Leave"), "", asking(tournament.id, "leave")))
    return actions
