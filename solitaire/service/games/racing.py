"""Playing in a race: noting progress, and what sharing the foundations with no turns brings."""

from solitaire.rules.cards import Card
from solitaire.rules.moves import FOUNDATION, OUT, WASTE
from solitaire.rules.play import play_as
from solitaire.rules.position import Position, leader
from solitaire.rules.violations import Reason, Violation
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import steps
from solitaire.service.games.heat import Heat, Where
from solitaire.service.games.model import Change, Game
from solitaire.service.instants import Instant
from solitaire.service.players.model import RACERS

_NO_PLACE = (Violation.NEEDS_LOWER_HOME, Violation.NEEDS_EMPTY_FOUNDATION)


def note_progress(change: Change, seat: int, instant: Instant, where: Where | None = None) -> None:
    """After whatever a seat has done, or had done to it."""
    game, heat = change.game, change.game.details.heat
    if heat is None:
        return
    run, offset = heat.runs[seat], heat.clock.offset(instant)
    if where:
        run.opened_in = where
        run.played_in = sorted({*run.played_in, where})
    run.home = game.position.layouts[seat].home
    run.reached += [offset] * (run.home - len(run.reached))
    if run.end is None and run.home == game.deal.variant.cards:
        run.end, run.stopped = "cleared", offset
    elif run.end is None and game.seats[seat].status == "resigned":
        run.end, run.stopped = "resigned", offset


def note_arrival(change: Change, seat: int, where: Where) -> None:
    """All the others may have resigned by now."""
    _heat(change.game).runs[seat].opened_in = where
    if change.game.mode.is_simultaneous and change.game.status == "running":
        end_if_decided(change)
        change.effect = "news" if change.events else "quiet"


def note_cards_home(change: Change, seat: int, before: Position) -> None:
    """Of a simultaneous game. A rival's board is renewed only if it now has another move."""
    game, heat = change.game, _heat(change.game)
    played = game.recent[-sum(len(event.moves) for event in change.events) :] * bool(change.events)
    sent = {one.cards[0].code: seat for one in played if one.move.target == FOUNDATION}
    heat.last_home |= sent
    if sent and heat.counting:
        heat.counting = []
    elif game.status == "running":
        change.audiences = [seat] + [
            rival
            for rival in (game.position.seats_in_play if sent else ())
            if rival != seat
            and any(
                game.position.fits_home(card) and not before.fits_home(card)
                for card in _playable(before, rival)
            )
        ]


def _playable(position: Position, seat: int) -> list[Card]:
    layout = position.layouts[seat]
    piles = (*range(len(layout.columns)), WASTE)
    return [card for pile in piles for card in layout.face_up(pile)[-1:]]


def check_not_beaten(game: Game, seat: int, reason: Reason) -> None:
    """Says who has the place, if that is why the rules refuse."""
    card = reason.values["card"] if reason.code in _NO_PLACE else ""
    if (rival := _heat(game).last_home.get(str(card), seat)) != seat:
        player = game.players[rival]
        who = player.id if player.id in RACERS else player.name
        raise RefusedError(Refusal.BEATEN, rival=who, card=card)


def leave_the_table(change: Change, seat: int) -> None:
    """The others play on, unless one is left, or only computers are."""
    game = change.game
    game.position = play_as(game.position, seat, OUT)
    line = game.details.line
    line.head = change.log("play", seat, moves=(OUT,), parent=line.head).version
    game.seats[seat] = game.seats[seat]._replace(status="resigned", acted=game.version)
    if result := game.position.result:
        steps.end_game(change, result.end, result.winner)
    else:
        end_if_decided(change)


def offer_count(change: Change, seat: int) -> None:
    heat = _heat(change.game)
    if seat in heat.counting:
        raise RefusedError(Refusal.OTHERS_MUST_COUNT)
    heat.counting.append(seat)
    end_if_decided(change)


def end_if_decided(change: Change) -> None:
    """The last player left wins, once they are there. A computer always agrees to count."""
    game, heat = change.game, _heat(change.game)
    people, in_play = awaited(game, change.now), game.position.seats_in_play
    left = people + [seat for seat in in_play if game.players[seat].id in RACERS]
    is_alone = len(left) == 1 and heat.runs[left[0]].opened_in
    if len(in_play) < len(game.seats) and (is_alone or not people):
        steps.end_game(change, "resignation", leading_seat(game))
    elif heat.counting and set(people) <= set(heat.counting):
        steps.end_game(change, "agreement", leading_seat(game))


def leading_seat(game: Game) -> int | None:
    """Of those who came, and have not resigned. It takes two to race."""
    came = [bool(run.opened_in) for run in _heat(game).runs]
    layouts = zip(game.position.layouts, came, strict=True)
    counts = [layout.home if has_come and not layout.is_out else -1 for layout, has_come in layouts]
    return leader(counts) if sum(came) > 1 else None


def awaited(game: Game, now: float) -> list[int]:
    """The seats for whose sake the game goes on: people who play, or who may yet come."""
    heat = _heat(game)
    return [
        seat
        for seat in (game.position.seats_in_play if game.status == "running" else ())
        if game.players[seat].is_person
        and (heat.runs[seat].opened_in or not heat.clock.is_past_grace(now))
    ]


def _heat(game: Game) -> Heat:
    assert game.details.heat is not None
    return game.details.heat
