"""Starting a game or a race at the table."""

from contextlib import suppress

from bot.web.protocol import Start, id_for
from solitaire.rules.variants import SIMULTANEOUS_KEY, SOLO_VARIANTS
from solitaire.rules.violations import RuleError
from solitaire.service.context import Service
from solitaire.service.dailies.attempts import open_daily
from solitaire.service.dailies.calendar import day_of
from solitaire.service.errors import Refusal, RefusedError, StaleError
from solitaire.service.games import commands, views
from solitaire.service.games.displays import display_of
from solitaire.service.games.execute import execute
from solitaire.service.lessons.start import start_lesson
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.meeting import acts
from solitaire.service.players.model import ANYONE, COMPUTER, Player, Request, SignIn
from solitaire.service.races import entering
from solitaire.service.races.model import Terms as RaceTerms
from solitaire.service.reviews.practice import play_from
from solitaire.service.servers import membership
from solitaire.service.solo.start import start_solo
from solitaire.solver.players.racer import PACES


def race_terms(key: str) -> RaceTerms:
    return RaceTerms("simultaneous") if key == SIMULTANEOUS_KEY else RaceTerms(key=key)


async def start(service: Service, sign_in: SignIn, wish: Start) -> int | None:
    """The game or race to open, if any."""
    player, guild_id = sign_in.player, await membership.server_of(service, sign_in)
    request = Request(id_for(player.id, wish.id), player, guild_id)
    match wish.kind:
        case "daily":
            return await open_daily(service, request, wish.variant, day_of(service.now()))
        case "solo":
            variant = SOLO_VARIANTS[wish.variant]
            new = await start_solo(service, request, variant, None, private=True, grade=wish.grade)
            if given_up := int(wish.game):  # only now, so that a refusal costs no game
                with suppress(StaleError, RuleError):  # by a repeat of this message
                    await execute(service, player, given_up, commands.Resign(), where="table")
            return new.id
        case "computer":
            terms = Terms(level=wish.level)
            return (await challenges.challenge(service, request, Player(COMPUTER), terms)).id
        case "lesson":
            return (await start_lesson(service, request)).id
        case "race":
            return (await entering.call(service, request, race_terms(wish.variant), [*PACES])).id
        case "challenge":
            return await acts.challenge(service, sign_in, request.id, int(wish.player) or ANYONE)
        case "call":
            return await acts.call_race(service, sign_in, request.id, race_terms(wish.variant))
        case "join":
            return await acts.join_race(service, sign_in, int(wish.game))
        case "again":
            return await acts.race_again(service, request, int(wish.game))
        case "practice":
            return (await play_from(service, request, int(wish.game), wish.at)).id
        case "accept":
            return await _accept(service, player, int(wish.game))
        case "rematch":
            # The rival may be in chat, so it is offered where the last match was.
            if display := await display_of(service, int(wish.game)):
                request = await membership.request_at(service, request, display.address)
            return (await challenges.rematch(service, request, int(wish.game), join=True)).id


async def _accept(service: Service, player: Player, game_id: int) -> int:
    """This very offer, which may have been answered in chat since."""
    await membership.check_game(service, player.id, game_id)
    with suppress(StaleError):
        await execute(service, player, game_id, commands.Accept(), where="table")
    if (await views.view(service, player.id, game_id)).status not in ("running", "over"):
        raise RefusedError(Refusal.CHALLENGE_CLOSED)
    return game_id
