"""What goes with a game's record and its replay."""

from render.text import formats
from render.text.language import _, ngettext
from render.text.markup import dotted, plain
from render.text.words import words_of
from solitaire.service.games.views import GameView


def record_note(view: GameView) -> list[str]:
    text, words = _("The record of your game of {game}. It shows every card."), words_of(view)
    lines = [text.format(game=words.title()), words.beyond_the_record(plain)]
    if view.status == "running":
        lines.append(_("As you can now look them up, this game is practice and does not count."))
    return lines


def replay_title(view: GameView, leg: int) -> str:
    words = words_of(view)
    return dotted(_("Replay of {game}").format(game=words.title()), words.leg_name(leg))


def replay_alt(title: str, moves: int) -> str:
    text = ngettext(
        "{title}: {count} move, draws included.", "{title}: {count} moves, draws included.", moves
    )
    return text.format(title=title, count=formats.number(moves))
