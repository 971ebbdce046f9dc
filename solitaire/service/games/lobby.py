"""How a match comes about: challenges, their answers, and rematches."""

from dataclasses import replace

from solitaire.rules.deals import secret_deal
from solitaire.rules.variants import MATCH
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError, StaleError
from solitaire.service.games import clocks, steps
from solitaire.service.games.change import Change, change_game
from solitaire.service.games.execute import check_seat, let_computer_play
from solitaire.service.games.model import Details, Game, Status, Terms
from solitaire.service.games.start import admit, new_game, store_new
from solitaire.service.players.model import ANYONE, COMPUTER, DELETED, NO_SERVER, Player, Request
from solitaire.service.players.preferences import preferences_of

_LOOK_BACK = 25
_UNANSWERED = 3


async def challenge(service: Service, request: Request, opponent: Player, terms: Terms) -> Game:
    """Invite a player or `ANYONE`. The computer sits down at once."""
    if opponent.id == request.player.id:
        raise RefusedError(
            "You can't challenge yourself. Challenge me instead, or `/play` a solo game"
        )
    if opponent.id != COMPUTER:
        if request.guild_id == NO_SERVER:
            raise RefusedError("Matches between two people are played in a server's channel")
        await _refuse_pestering(service, request, opponent)
    player = await admit(service, request.player)
    opponent = opponent._replace(preferences=await preferences_of(service, opponent.id))
    deal = secret_deal(MATCH)
    change = new_game(service, request, "match", [player, opponent], deal, Details(terms=terms))
    if opponent.id == COMPUTER:
        steps.deal_out(change, deal)
    else:
        clocks.start_invitation(change.game, change.now)
    return await let_computer_play(service, await store_new(service, change))


async def _refuse_pestering(service: Service, request: Request, opponent: Player) -> None:
    player_id, since = request.player.id, service.now() - limits.CHALLENGE_PAUSE

    async def sent(status: Status) -> list[Game]:
        async with service.store.read() as tables:
            games = await tables.games.of_player(player_id, status, _LOOK_BACK)
        return [game for game in games if game.players[0].id == player_id and game.id != request.id]

    def to_them(games: list[Game]) -> list[Game]:
        return [game for game in games if game.players[1].id == opponent.id]

    waiting = await sent("invited")
    if len(waiting) >= limits.CHALLENGES_SENT:
        raise RefusedError(
            f"You have {len(waiting)} challenges open. Withdraw one, or wait for an answer"
        )
    if opponent.id == ANYONE:
        if any(game.place.channel_id == request.channel_id for game in to_them(waiting)):
            raise RefusedError("You already have an open challenge in this channel")
        return
    if earlier := to_them(waiting):
        raise RefusedError(
            f"You have already challenged them, in <#{earlier[0].place.channel_id}>. "
            "`/board` there brings the challenge back"
        )
    declined = [game for game in to_them(await sent("declined")) if game.updated_at > since]
    withdrawn = [game for game in to_them(await sent("withdrawn")) if game.updated_at > since]
    if declined or len(withdrawn) >= _UNANSWERED:
        last = (declined[0] if declined else withdrawn[_UNANSWERED - 1]).updated_at
        raise RefusedError(
            f"Give them a moment: you can ask again <t:{last + limits.CHALLENGE_PAUSE}:R>"
        )
    if len(await _received(service, opponent.id)) >= limits.CHALLENGES_RECEIVED:
        raise RefusedError("They have several challenges to answer already. Try again later")


async def _received(service: Service, player_id: int) -> list[Game]:
    async with service.store.read() as tables:
        games = await tables.games.of_player(player_id, "invited", _LOOK_BACK)
    return [game for game in games if game.players[1].id == player_id]


async def accept(service: Service, request: Request, game_id: int) -> Game:
    _check_answer(await service.game(game_id), request.player.id)
    player = await admit(service, request.player)
    async with service.store.read() as tables:
        known = any(tally.key == MATCH.key for tally in await tables.results.tallies(player.id))

    async def decide(change: Change) -> None:
        game = change.game
        _check_answer(game, player.id)
        game.players[1] = player
        game.details.newcomer |= not known
        steps.deal_out(change, game.deal)

    return await change_game(service, game_id, decide, request.id)


def _check_answer(game: Game, player_id: int) -> None:
    seat = game.seat_of(player_id)
    _check_open(game, seat)
    if seat == 0:
        raise RefusedError("This is your own challenge. Withdraw takes it back")
    if seat is None and game.players[1].id != ANYONE:
        raise RefusedError("This challenge is for someone else. Make your own with `/challenge`")


def _check_open(game: Game, seat: int | None) -> None:
    if game.status == "invited":
        return
    if seat is not None:
        raise StaleError(game)
    if game.status in ("running", "over"):
        raise RefusedError("Someone else accepted first. Make your own with `/challenge`")
    raise RefusedError("This challenge is no longer open")


async def decline(service: Service, request: Request, game_id: int) -> Game:
    async def decide(change: Change) -> None:
        _check_answer(change.game, request.player.id)
        check_seat(change.game, request.player.id)
        close(change, "declined")

    return await change_game(service, game_id, decide, request.id)


async def withdraw(service: Service, request: Request, game_id: int) -> Game:
    async def decide(change: Change) -> None:
        seat = change.game.seat_of(request.player.id)
        _check_open(change.game, seat)
        if seat != 0:
            raise RefusedError("Only the challenger can withdraw a challenge")
        close(change, "withdrawn")

    return await change_game(service, game_id, decide, request.id)


def close(change: Change, status: Status) -> None:
    change.log("end", None)
    change.game.status = status


async def rematch(service: Service, request: Request, game_id: int) -> Game:
    """Ask for another on the same terms. If the other asked first, that is a yes."""
    game, latest = await _last_of_series(service, game_id)
    seat = check_seat(game, request.player.id)
    opponent = game.players[1 - seat]
    if opponent.id == DELETED:
        raise RefusedError("Your opponent has left. Find another with `/challenge`")
    if latest and latest.status == "running":
        raise RefusedError("That rematch has begun. `/board` brings it here")
    if latest and latest.status == "invited" and latest.players[1].id == request.player.id:
        return await accept(service, request, latest.id)
    score = (game.series[seat], game.series[1 - seat])
    terms = replace(game.details.terms, score=score, rematch=True, thread=False)
    offer = await challenge(service, request, opponent, terms)

    async def link(change: Change) -> None:
        change.game.details.rematch_id = offer.id

    await change_game(service, game.id, link)
    return offer


async def _last_of_series(service: Service, game_id: int) -> tuple[Game, Game | None]:
    """An old result's button still means the score as it is now. Also gives what followed."""
    game = await service.game(game_id)
    while game.details.rematch_id:
        async with service.store.read() as tables:
            following = await tables.games.get(game.details.rematch_id)
        if following is None or following.status != "over":
            return game, following
        game = following
    return game, None
