"""Private questions about a game."""

from render.text import names, story
from render.text.language import N_, _
from render.text.markup import channel, dotted
from render.text.reasons import say
from solitaire.rules.view import Played
from solitaire.service.games.model import Row
from solitaire.service.games.views import GameView

_WORDS = {"undo": N_("undo"), "redo": N_("redo"), "hint": N_("hint")}


def which_game(typed: str) -> str:
    return _("Which game is {typed} for?").format(typed=f"`{typed}`") if typed else _("Which game?")


def game_label(view: GameView, *, elsewhere: bool) -> str:
    seat = view.seat or 0
    notes = (_("over") if view.status == "over" else "", _("elsewhere") if elsewhere else "")
    if not view.mode.has_rivals:
        home = _("{home} home").format(home=view.totals[0])
        return dotted(f"{names.title(view)} {view.number or ''}".strip(), home, *notes)
    other = names.player_name(view, 1 - seat)
    if view.status == "invited":
        text = _("Challenge from {name}") if seat else _("Challenge to {name}")
        return dotted(text.format(name=other), *notes)
    counts = f"{view.totals[seat]}–{view.totals[1 - seat]}"
    return dotted(_("Match with {name}").format(name=other), counts, *notes)


def match_is_elsewhere(view: GameView, channel_id: int) -> str:
    text = (
        _("That match is over. The result is in {channel}.")
        if view.status == "over"
        else _("Your match is in {channel}, and stays there.")
    )
    return text.format(channel=channel(channel_id))


def count_question(view: GameView) -> str:
    return _("Stop and count? You have {} cards home, and the computer {}.").format(*view.totals)


def resign_question(view: GameView, channel_id: int) -> str:
    if view.mode.has_rivals:
        text = _("Resign your match in {channel}? Your opponent wins.")
    elif view.ranked:
        text = _("Resign this game of {game}? It is your one ranked attempt at this daily.")
    else:
        text = _("Resign this game of {game}?")
    return text.format(game=names.title(view), channel=channel(channel_id))


def row_stopped(view: GameView, row: Row) -> str:
    """What a typed row played, and why it stopped."""
    told = (
        story.tell([one], view.variant) if isinstance(one, Played) else _(_WORDS[one])
        for one in row.done
    )
    done = _("Played: {list}. Stopped there.").format(list=story.last_of(", ".join(told), 1000))
    why = say(row.reason) if row.reason else _("That can mean more than one move. Which?")
    return f"{done}\n{why}" if row.done else why


def typing_help() -> str:
    return _("Each is a pile and where it goes.")
