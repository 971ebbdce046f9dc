"""Other people: who is at the table, their open challenges, their races and their matches."""

from functools import wraps

from bot.web.lobby import for_two
from bot.web.lobby.alone import RACE_CARDS, race_tile
from bot.web.lobby.own_games import MATCH_CARDS, accepting
from bot.web.lobby.shelves import Look, Section, opening, shelf, start, tile
from bot.web.protocol import RACES, Json
from render.text import challenges, races
from render.text import lobby as words
from render.text.language import _
from solitaire.service import topics
from solitaire.service.errors import RefusedError
from solitaire.service.meeting import around
from solitaire.service.players.model import ANYONE
from solitaire.service.players.preferences import preferences_of
from solitaire.service.races.views import RaceView

_TO_WATCH = 6
_IN_DOUBT = 10  # seconds until Discord is asked again


def of_the_server(section: Section) -> Section:
    """It follows the player's server, and is left out while Discord does not say who is in it."""

    @wraps(section)
    async def guarded(look: Look) -> list[Json]:
        if look.sign_in.guild_id:
            look.changes.follow(topics.server(look.sign_in.guild_id))
        if look.sign_in.activity:
            look.changes.follow(topics.activity(look.sign_in.activity))
        try:
            return await section(look)
        except RefusedError:
            look.changes.again_in(_IN_DOUBT)
            return []

    return guarded


@of_the_server
async def open_challenges(look: Look) -> list[Json]:
    tiles = (
        tile(
            words.open_challenge(view),
            challenges.invitation(view)[-1],
            None,
            MATCH_CARDS,
            actions=[accepting(view)],
        )
        for view in await around.matches(look.service, look.sign_in, "invited")
        if view.challenged.id == ANYONE
    )
    return [shelf("challenges", _("Challenges"), tiles)]


@of_the_server
async def people(look: Look) -> list[Json]:
    service, sign_in, title = look.service, look.sign_in, _("At the table now")
    look.changes.follow(topics.player(look.player_id))
    channel = await around.channel_of(service, sign_in)
    if not (channel or sign_in.activity):
        return [shelf("people", title, [], note=words.no_channel(), within=for_two.SHELF)]
    found = await (around.people if channel else around.companions)(service, sign_in)
    tiles = [
        tile(one.name, "", start("challenge", player=str(one.id)), urgent=True) for one in found
    ]
    anyone = []
    if channel:
        is_listed = (await preferences_of(service, look.player_id)).listed
        change = {"type": "settings", "changes": {"listed": not is_listed}}
        tiles.append(tile(*words.listing(is_listed), change))
        anyone = [tile(_("Challenge anyone"), words.to_anyone(), start("challenge"), MATCH_CARDS)]
    note = words.about_people(bool(found))
    return [
        shelf(for_two.SHELF, "", anyone),
        shelf("people", title, tiles, note=note, within=for_two.SHELF, small=True),
    ]


@of_the_server
async def their_races(look: Look) -> list[Json]:
    service, sign_in = look.service, look.sign_in
    if sign_in.activity:  # a race among companions may be in no server
        near = await around.companions(service, sign_in)
        look.changes.also(topics.of_people([sign_in.player, *near]))
    live = await around.races(service, sign_in)
    channel = await around.channel_of(service, sign_in)
    look.changes.also(topics.race(one.id) for one in live if not one.address)
    to_join = [one for one in live if one.status == "open" and not one.placing_of(look.player_id)]
    tiles = [_race(one, look.player_id) for one in live if one not in to_join]
    taken = {one.address and one.address.channel_id for one in live}
    if (channel or sign_in.activity) and (channel and channel.channel_id) not in taken:
        styles = [race_tile("call", key) for key in RACES]
        tiles.append(tile(_("Call a race"), words.to_race(), None, RACE_CARDS, behind=styles))
    # One that can still be joined goes to the top, as it won't wait long.
    calling = (_race(one, look.player_id) for one in to_join)
    return [shelf("challenges", _("Challenges"), calling), shelf("race", _("Races"), tiles)]


def _race(race: RaceView, player_id: int) -> Json:
    label, detail = races.title(race.terms.variant), words.racers(race)
    if race.placing_of(player_id):
        return tile(label, detail, opening(race.id), RACE_CARDS, urgent=True)
    join = tile(_("Join"), "", start("join", game=str(race.id)), urgent=True)
    if race.status == "open":
        return tile(label, detail, None, RACE_CARDS, actions=[join])
    can_be_followed = race.address and race.address.guild_id
    return tile(label, detail, opening(race.id) if can_be_followed else None, RACE_CARDS)


@of_the_server
async def to_watch(look: Look) -> list[Json]:
    games = await around.matches(look.service, look.sign_in, "running")
    tiles = [
        tile(challenges.thread_name(view), words.begun(view), opening(view.id), MATCH_CARDS)
        for view in games
        if not view.against_computer
    ]
    return [shelf("watch", _("Matches to watch"), tiles[:_TO_WATCH])]
