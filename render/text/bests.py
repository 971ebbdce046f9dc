"""A player's best time and fewest moves in a solo game, as a result tells them."""

from render.text import formats, names
from render.text.language import _
from render.text.markup import dotted
from solitaire.service.results.model import Bests


def bests_line(bests: Bests | None) -> str:
    if bests is None or bests.moves is None:
        return ""
    time = "" if bests.seconds is None else formats.duration(bests.seconds)
    figures = dotted(time, names.moves(bests.moves))
    news = (
        _("🏆 Your best time yet") if bests.is_new_time else "",
        _("🏆 Your fewest moves yet") if bests.is_new_moves else "",
    )
    return dotted(*news) or _("Your bests: {figures}").format(figures=figures)


def beside(best: str | None, *, is_new: bool) -> str:
    """Under a figure of this game."""
    if is_new:
        # Translators: Under a time or a count of moves. About 14 letters.
        return _("🏆 New best")
    # Translators: Under a time or a count of moves: the player's own best.
    return "" if best is None else _("best {figure}").format(figure=best)
