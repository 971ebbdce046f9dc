"""Private questions about a game."""

from render.text import names, races, story
from render.text.language import NP_, _, ngettext, pgettext
from render.text.markup import Moment, channel, dotted, plain, small
from render.text.reasons import say
from solitaire.rules.view import Played
from solitaire.service.games.model import Row
from solitaire.service.games.views import GameView

_WORDS = {
    "undo": NP_("what was done", "undo"),
    "redo": NP_("what was done", "redo"),
    "hint": NP_("what was done", "hint"),
}


def which_game(typed: str) -> str:
    return _("Which game is {typed} for?").format(typed=f"`{typed}`") if typed else _("Which game?")


def game_label(view: GameView, *, elsewhere: bool) -> str:
    seat = view.seat or 0
    notes = (
        _how_it_ended(view),
        _("practice") if view.practice else "",
        # Translators: In a game's label: it is in another channel.
        _("elsewhere") if elsewhere else "",
    )
    if not view.mode.takes_turns:
        home = _("{home} home").format(home=view.totals[seat])
        return dotted(f"{names.title(view)} {view.number or ''}".strip(), home, *notes)
    other = names.player_name(view, 1 - seat)
    if view.status == "invited":
        text = _("Challenge to {name}") if view.is_challenger else _("Challenge from {name}")
        return dotted(text.format(name=other), *notes)
    counts = f"{view.totals[seat]}–{view.totals[1 - seat]}"
    return dotted(_("Match with {name}").format(name=other), counts, *notes)


def _how_it_ended(view: GameView) -> str:
    """For the viewer, who is one of its players. The counts alone don't say who won."""
    if (outcome := view.outcome) is None:
        return ""
    if view.heat:
        if view.place and view.heat.finishers:
            text = _("place {place} of {players}")
            return text.format(place=view.place, players=view.heat.finishers)
        # Translators: In a game's label: it has ended.
        return _("no result") if view.heat.is_over else _("over")
    if view.void:
        return _("no result")
    if view.mode.has_rivals and outcome.winner is None:
        # Translators: In a game's label, as are "you won" and the like: a tie.
        return _("a draw")
    if outcome.winner == view.seat and (view.mode.has_rivals or outcome.end == "cleared"):
        return _("you won")
    if outcome.end == "resignation":
        return _("you resigned")
    if not view.mode.has_rivals:
        return _("not solved")
    return _("you lost on time") if outcome.end == "timeout" else _("you lost")


def whose_turn(view: GameView) -> str:
    if view.mode.takes_turns and view.status == "running":
        return _("your turn") if view.may_move else _("their turn")
    return ""


def game_details(view: GameView, channel_id: int) -> str:
    """What tells a game from another with the same label."""
    begun = _("begun {when:f} in {channel}")
    return dotted(
        begun.format(when=Moment(view.created_at), channel=channel(channel_id)), whose_turn(view)
    )


def match_is_elsewhere(view: GameView, channel_id: int) -> str:
    text = (
        _("That match is over. The result is in {channel}.")
        if view.status == "over"
        else _(
            "Your match is in {channel}, and stays there. "
            "If it can't be played there any more, `/board` brings it here."
        )
    )
    return text.format(channel=channel(channel_id))


def count_question(view: GameView) -> str:
    if view.heat:
        return races.count_question()
    text = ngettext(
        "Stop and count? You have {own} card home, and the computer {other}.",
        "Stop and count? You have {own} cards home, and the computer {other}.",
        view.totals[0],
    )
    return text.format(own=view.totals[0], other=view.totals[1])


def resign_question(view: GameView, channel_id: int) -> str:
    seat = view.seat or 0
    if view.heat:
        return races.resign_question(view)
    if view.mode.has_rivals:
        text = _("Resign your match with {name} at {own}–{other}? Your opponent wins.")
        name, own = plain(names.player_name(view, 1 - seat)), view.totals[seat]
        question = text.format(name=name, own=own, other=view.totals[1 - seat])
        return f"{question}\n{small(game_details(view, channel_id))}"
    if view.ranked:
        text = _("Resign this game of {game}? It is your one ranked attempt at this daily.")
    else:
        text = _("Resign this game of {game}?")
    return text.format(game=names.title(view))


def new_deal_question(view: GameView) -> str:
    if view.practice:
        return _("Give this game up, and deal a new one?")
    return _("Give this game up, and deal a new one? This one counts as lost.")


def row_stopped(view: GameView, row: Row) -> str:
    """What a typed row played, and why it stopped."""
    told = (
        story.tell([one], view.variant) if isinstance(one, Played) else pgettext(*_WORDS[one])
        for one in row.done
    )
    done = _("Played: {list}. Stopped there.").format(list=story.last_of(", ".join(told), 1000))
    why = say(row.reason) if row.reason else _("That can mean more than one move. Which?")
    return f"{done}\n{why}" if row.done else why


def typing_help() -> str:
    return _("Each is a pile and where it goes.")
