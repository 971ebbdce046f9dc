"""Challenges, and the reminders of a match."""

from render.text.language import N_, _
from render.text.markup import Moment, bold, dotted, mention, plain, small
from render.text.match_results import series
from render.text.names import player_name, seat_name
from solitaire.service.games.views import GameView
from solitaire.service.matches.kind import Match
from solitaire.service.players.model import ANYONE

_PACES = {"live": N_("Live: 2 minutes to move"), "relaxed": N_("Relaxed: 24 hours a turn")}
_CLOSED = {
    "declined": N_("{guest} declined {host}'s challenge."),
    "withdrawn": N_("{host} withdrew the challenge."),
    "expired": N_("{host}'s challenge has expired."),
}


def invitation(view: GameView) -> list[str]:
    terms, guest_id, asker = Match.of(view).terms, view.challenged.id, view.kind.inviter
    host, guest = (bold(plain(player_name(view, seat))) for seat in (asker, 1 - asker))
    if view.clock is None:
        return [_(_CLOSED[view.status]).format(host=host, guest=guest)]
    if guest_id == ANYONE:
        call = _("{host} challenges anyone to Double Solitaire.")
    elif terms.rematch:
        call = _("{guest}, {host} challenges you to a rematch.")
    else:
        call = _("{guest}, {host} challenges you to Double Solitaire.")
    notes = dotted(
        _(_PACES[terms.pace]),
        _("two legs, swapping layouts") if terms.two_legs else "",
        _("in a thread") if terms.thread else "",
        series(view) if terms.rematch else "",
        # Translators: {when:R} reads "in 5 minutes", {when:t} "14:30", and {when:f} is a date and
        # a time.
        _("expires {when:R}").format(when=Moment(view.clock.deadline)),
    )
    return [call.format(host=host, guest=mention(guest_id)), small(notes)]


def waiting(view: GameView) -> str:
    """At the table."""
    asker = view.kind.inviter
    host, guest = (plain(player_name(view, seat)) for seat in (asker, 1 - asker))
    text = (
        _("Waiting for {guest} to accept.")
        if view.is_challenger
        else _("{host} challenges {guest}.")
    )
    return text.format(host=host, guest=guest)


def thread_name(view: GameView) -> str:
    return _("{first} v {second}").format(first=player_name(view, 0), second=player_name(view, 1))


def in_the_thread(view: GameView) -> str:
    text = _("{first} plays {second} in the thread.")
    return text.format(first=seat_name(view, 0), second=seat_name(view, 1))


def reminder(view: GameView, forfeit_at: int | None) -> str:
    player, turn = view.on_turn, view.position.turn
    who = mention(player.id) if player.preferences.pings else bold(plain(player.name))
    text = _("{name}, it's your turn against {other}.")
    text = text.format(name=who, other=plain(player_name(view, 1 - turn)))
    if forfeit_at is None:
        return text
    if view.clock and view.clock.rival_is_away:
        warning = _("You have both been away: **the match ends {when:R}** unless you finish it.")
    else:
        warning = _("**You forfeit {when:R}** unless you finish it.")
    return f"{text} {warning.format(when=Moment(forfeit_at))}"
