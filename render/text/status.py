"""The lines that go with a running game's board."""

from render.text import story
from render.text.language import N_, _, ngettext
from render.text.markup import Moment, bold, dotted, plain, small
from render.text.names import grade_name, move_labels, player_name, seat_name, title
from render.text.reasons import say
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, parse_line
from solitaire.service.dailies.calendar import HOUR, closes_at
from solitaire.service.games.model import GivenHint
from solitaire.service.games.views import GameView
from solitaire.service.players.model import COMPUTER

_INTRODUCED_FOR = 6  # card moves
_WENT_BACK = {
    "undo": N_("Undone"),
    "restart": N_("Back at the start"),
    "rewind": N_("Back where you can win"),
}
_LEG_ENDS = {
    "cleared": N_("Leg 1 was cleared at {}–{}. The layouts are swapped."),
    "blocked": N_("Leg 1 was blocked at {}–{}. The layouts are swapped."),
    "agreement": N_("Leg 1 was counted at {}–{}. The layouts are swapped."),
}


def heading(view: GameView) -> str:
    if view.mode.has_rivals:
        layouts = enumerate(view.position.layouts)
        counts = [f"{seat_name(view, seat)} **{one.home}**" for seat, one in layouts]
        return dotted(*counts, *_standing(view))
    notes = [bold(title(view)), "" if view.private else plain(player_name(view, 0))]
    if view.day:
        notes += [grade_name(view.grade), "" if view.ranked else _("unranked")]
    else:
        deal = _("deal {number}, winnable") if view.proven else _("deal {number}")
        notes.append(deal.format(number=view.number))
    home = _("{home} of {total} home").format(home=view.totals[0], total=view.variant.cards)
    return dotted(*notes, home)


def _standing(view: GameView) -> list[str]:
    notes = []
    if view.first_leg:
        notes.append(_("leg 2, in all {}–{}").format(*view.totals))
    elif view.terms.two_legs:
        notes.append(_("leg 1 of 2"))
    if view.terms.rematch:
        notes.append(_("matches {}–{}").format(*view.series))
    return notes


def solo_lines(view: GameView, *, thinking: bool) -> list[str]:
    told = story.last_of(story.tell(view.recent, view.variant))
    told = told[:1].upper() + told[1:] or _(_WENT_BACK.get(view.line.last, N_("Dealt")))
    lines = [heading(view), small(told)]
    if view.ranked and view.day and view.now > (closes := closes_at(view.day)) - 3 * HOUR:
        lines.append(
            _("This daily has closed. You can finish it, unranked.")
            if view.now > closes
            else _("Finish by {when:t} for it to count.").format(when=Moment(closes))
        )
    if thinking:
        lines.append("💡 " + _("Thinking…"))
    elif view.hint:
        lines.append("💡 " + _hint(view, view.hint))
    elif view.is_stuck:
        lines.append(_("**No progress is possible from here.** Undo, or start again."))
    return lines


def _hint(view: GameView, hint: GivenHint) -> str:
    way_back = " " + _("You can go back to where it could.") if hint.back_to is not None else ""
    if hint.verdict == "lost":
        return _("**This game can no longer be won from here.**") + way_back
    moves = parse_line(hint.moves)
    if not moves:
        return _("I have no hint: no move that I can see gets any further. It may still be won.")
    if moves[0] != DRAW:
        what = move_labels(view.position, view.legal)[moves[0]]
    elif view.variant.deals_rows:
        what = _("Deal a row")
    else:
        what = ngettext("Draw", "Draw {count} times", len(moves)).format(count=len(moves))
    guess = " " + _("This is a guess: I found no sure win.") if hint.verdict == "unknown" else ""
    return f"{bold(what)}: {say(hint.reason)}{guess}"


def match_lines(view: GameView) -> list[str]:
    lines, clock = [heading(view), _turn(view), *story.turns(view)], view.clock
    if clock and clock.unwarnable:
        lines.append(_("I may not post a warning here, so nobody forfeits. I need Send Messages."))
    if view.first_leg and len(view.recent) < _INTRODUCED_FOR:
        lines.append(_(_LEG_ENDS[view.first_leg.end]).format(*view.first_leg.counts))
    if clock and any(clock.missed):
        missed = ", ".join(f"{seat_name(view, i)} {n}" for i, n in enumerate(clock.missed) if n)
        lines.append(small(_("Turns missed, and drawn for them: {list}").format(list=missed)))
    if view.count_offer is not None:
        name = seat_name(view, view.count_offer)
        lines.append(_("{name} offers to stop and count now.").format(name=name))
    return lines


def _turn(view: GameView) -> str:
    name, clock = seat_name(view, view.position.turn), view.clock
    if view.on_turn.id == COMPUTER:
        return _("**{name} to play** · thinking…").format(name=name)
    if clock is None:
        return _("**{name} to play**").format(name=name)
    text = (
        _("**{name} to play** until {time} ({when:R}), or forfeit")
        if clock.forfeits
        else _("**{name} to play** until {time} ({when:R})")
    )
    when = Moment(clock.deadline)
    return text.format(
        name=name, when=when, time=format(when, "t" if view.terms.pace == "live" else "f")
    )


def which_move() -> str:
    return _("More than one move fits. Which do you mean?")


def where_to(view: GameView, picked: int) -> str:
    if picked == FOUNDATION:
        return _("Tap the column to take a card back to.")
    if picked == WASTE:
        text = _("From the waste ({card}): tap where it should go, or the pile again for home.")
    elif picked == RESERVE:
        text = _("From the reserve ({card}): tap where it should go, or the pile again for home.")
    else:
        text = _("From column {n} ({card}): tap where it should go, or the pile again for home.")
    return text.format(card=view.position.layout.face_up(picked)[-1], n=picked + 1)


def introduction(view: GameView) -> list[str]:
    """For the first moves of a player's first game of its kind."""
    if not view.newcomer or view.line.card_moves >= _INTRODUCED_FOR or view.first_leg:
        return []
    build = _("Build columns down, red on black; send cards home by suit, Ace to King.")
    if view.mode.takes_turns:
        how = _("Play what you like, then **{draw}** to end your turn. Most cards home wins.")
    elif view.on_turn.preferences.moving == "moves":
        how = _("Tap a move, or **{draw}** for new cards. Get them all home to win.")
    else:
        how = _(
            "Tap a pile, then where it goes, or **{draw}** for new cards. Get them all home to win."
        )
    return [build, how.format(draw=_("Deal") if view.variant.deals_rows else _("Draw"))]
