"""How a match comes about: by a challenge, or as a rematch."""

from contextlib import suppress
from dataclasses import replace

from solitaire.rules.deals import secret_deal
from solitaire.rules.variants import MATCH
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import ConflictError, Refusal, RefusedError, StaleError
from solitaire.service.games import commands, steps
from solitaire.service.games.change import TRIES, change_game
from solitaire.service.games.execute import was_executed
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change, Details, Game, Status
from solitaire.service.games.queries import Listed, list_games
from solitaire.service.games.start import admit, new_game, store_new
from solitaire.service.games.views import GameView, view_for
from solitaire.service.matches.answers import answer
from solitaire.service.matches.clock import Timer
from solitaire.service.matches.crossing import offer_unless_crossed
from solitaire.service.matches.kind import Match
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import ANYONE, COMPUTER, Player, Request, has_guest
from solitaire.service.players.preferences import preferences_of
from solitaire.service.servers.pings import CHALLENGE_PING, ping_role

_LOOK_BACK = 25
_UNANSWERED = 3


async def challenge(
    service: Service, request: Request, opponent: Player, terms: Terms, *, join: bool = False
) -> GameView:
    """Invite a player or `ANYONE`. The computer sits down at once.

    If they have asked first, here and on the same terms, that is a yes. With `join`, so is an open
    challenge, and one that the player has made already is returned, and not refused.
    """
    if join and await was_executed(service, str(request.id)):
        raise StaleError
    for view, address in await list_games(service, request.player.id, "invited") if join else ():
        is_here = opponent.id != ANYONE or (address and address.channel_id == request.channel_id)
        if view.is_challenger and view.challenged.id == opponent.id and is_here:
            return view
    offer = await _invite(service, request, opponent, terms)
    if opponent.id == COMPUTER:
        return await _seen(service, request, await store_new(service, request, offer))
    for _ in range(TRIES):
        if (theirs := await offer_unless_crossed(service, request, offer, join)) is None:
            if opponent.id == ANYONE:
                await ping_role(service, CHALLENGE_PING, request)
            return await _seen(service, request, await service.game(request.id))
        try:
            return await _seen(service, request, await _accept(service, request, theirs))
        except (RefusedError, StaleError):
            game = await service.game(theirs)
            if game.status == "invited":
                raise
            if game.status == "running" and game.seat_of(request.player.id) is not None:
                return await _seen(service, request, game)
    raise RefusedError(Refusal.CHANGING_TOO_FAST)


async def _accept(service: Service, request: Request, game_id: int) -> Game:
    async def accept(change: Change) -> None:
        await answer(service, change, request.player, commands.Accept())

    return (await change_game(service, game_id, accept, str(request.id))).game


async def _seen(service: Service, request: Request, game: Game) -> GameView:
    return view_for(await kind_of(game).respond(service, game), request.player.id, service.now())


async def _invite(
    service: Service, request: Request, opponent: Player, terms: Terms, after: int = 0
) -> Change:
    """A rematch is `after` the end of a match."""
    if opponent.id == request.player.id:
        raise RefusedError(Refusal.CHALLENGED_YOURSELF)
    if opponent.id != COMPUTER:
        if request.address and request.address.is_direct:
            raise RefusedError(Refusal.MATCH_NEEDS_SERVER)
        await _refuse_pestering(service, request, opponent, after)
    player = await admit(service, request.player)
    opponent = opponent._replace(preferences=await preferences_of(service, opponent.id))
    deal = secret_deal(MATCH)
    players = [opponent, player] if terms.challenger else [player, opponent]
    timer = None if opponent.id == COMPUTER else Timer.for_invitation(terms.pace, service.now())
    change = new_game(service, request, Match(terms=terms, timer=timer), players, deal, Details())
    if timer is None:
        steps.deal_out(change, deal)
    return change


async def _refuse_pestering(
    service: Service, request: Request, opponent: Player, after: int
) -> None:
    since = max(service.now() - limits.CHALLENGE_PAUSE, after - 1)

    async def sent(status: Status) -> list[Listed]:
        games = await list_games(service, request.player.id, status, _LOOK_BACK)
        return [one for one in games if one.view.is_challenger and one.view.id != request.id]

    def to_them(games: list[Listed]) -> list[Listed]:
        return [one for one in games if one.view.challenged.id == opponent.id]

    async def lately(status: Status) -> list[int]:
        # Only a no to a rematch holds a rematch back.
        views = (view for view, _ in to_them(await sent(status)))
        views = (view for view in views if Match.of(view).terms.rematch or not after)
        return [view.updated_at for view in views if since < view.updated_at <= service.now()]

    waiting = await sent("invited")
    if len(waiting) >= limits.CHALLENGES_SENT:
        raise RefusedError(Refusal.TOO_MANY_CHALLENGES, most=len(waiting))
    if opponent.id == ANYONE:
        if any(one.is_in(request.channel_id) for one in to_them(waiting)):
            raise RefusedError(Refusal.OPEN_CHALLENGE_EXISTS)
        return
    for _, address in to_them(waiting):
        raise RefusedError(Refusal.ALREADY_CHALLENGED, channel=address.channel_id if address else 0)
    for last in await lately("declined") or (await lately("withdrawn"))[_UNANSWERED - 1 :]:
        raise RefusedError(Refusal.CHALLENGE_LATER, when=last + limits.CHALLENGE_PAUSE)
    theirs = await list_games(service, opponent.id, "invited", _LOOK_BACK)
    if sum(not one.view.is_challenger for one in theirs) >= limits.CHALLENGES_RECEIVED:
        raise RefusedError(Refusal.THEY_ARE_BUSY)


async def rematch(
    service: Service, request: Request, game_id: int, *, join: bool = False
) -> GameView:
    """Ask for another on the same terms. If the other asked first, that is a yes.

    With `join`, one that has begun or was asked for already is returned, and not refused.
    """
    for _ in range(TRIES):
        with suppress(ConflictError):
            return await _seen(service, request, await _rematch(service, request, game_id, join))
    raise RefusedError(Refusal.CHANGING_TOO_FAST)


async def _rematch(service: Service, request: Request, game_id: int, join: bool) -> Game:
    game, latest = await _last_of_series(service, game_id)
    seat = game.own_seat(request.player.id)
    match = Match.of(game)
    opponent = game.players[1 - seat]
    if opponent.kind == "deleted":
        raise RefusedError(Refusal.OPPONENT_LEFT)
    if latest and latest.status in ("invited", "running"):
        is_own = latest.seat_of(request.player.id) == latest.kind.inviter
        if join and (is_own or latest.status == "running"):
            return latest
        if latest.status == "running":
            raise RefusedError(Refusal.REMATCH_BEGUN)
        if not is_own:
            return await _accept(service, request, latest.id)
    score, drawn = match.series(game.details.outcome)
    terms = replace(
        match.terms, score=score, drawn=drawn, rematch=True, thread=False, challenger=seat
    )
    # With a guest it stays between the two, and with no channel it moves into no new server.
    is_elsewhere = request.address is None and request.guild_id != game.guild_id
    if (with_guest := has_guest(game.players)) or is_elsewhere:
        request = Request(request.id, request.player)
    offer = await _invite(service, request, opponent, terms, game.updated_at)
    if with_guest:
        offer.game.details.private, offer.game.details.source = True, game.details.source
    link = Change(game, offer.now, effect="quiet")
    match.rematch_id = offer.game.id
    return await store_new(service, request, offer, link)


async def _last_of_series(service: Service, game_id: int) -> tuple[Game, Game | None]:
    """An old result's button still means the score as it is now. Also gives what followed."""
    game = await service.game(game_id)
    if kind_of(game).sequel != "rematch":
        raise RefusedError(Refusal.NOT_A_MATCH)
    while rematch_id := Match.of(game).rematch_id:
        following = await service.store.game(rematch_id)
        if following is None or following.status != "over":
            return game, following
        game = following
    return game, None
