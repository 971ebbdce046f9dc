"""A finished daily's time, par, place and streak, and the lines that a player shares."""

from collections.abc import Sequence

from render.text import formats, names
from render.text.captions import game_name
from render.text.language import NP_, _, ngettext, pgettext
from render.text.markup import dotted, small
from render.text.standings import MEDALS, assisted
from solitaire.service.dailies.kind import Daily
from solitaire.service.dailies.model import Score
from solitaire.service.dailies.progress import Stage
from solitaire.service.games.views import GameView

_SQUARES: dict[Stage, str] = {"clean": "🟩", "undo": "🟨", "hint": "🟦", "unreached": "⬛"}
_STAGES: dict[Stage, tuple[str, str]] = {
    "clean": NP_("plot legend", "No help"),
    "undo": NP_("plot legend", "Undo"),
    "hint": NP_("plot legend", "Hint"),
    "unreached": NP_("plot legend", "Not reached"),
}


def title(view: GameView) -> str:
    day = formats.short_date(Daily.of(view).day)
    return _("{game} daily, {day}").format(game=game_name(view.variant), day=day)


def stage_name(stage: Stage) -> str:
    return pgettext(*_STAGES[stage])


def _is_won(view: GameView) -> bool:
    return view.position.result is not None


def _time(score: Score) -> str:
    return "" if score.seconds is None else f"⏱️ {formats.duration(score.seconds)}"


def _against_par(view: GameView, score: Score) -> str:
    over = view.line.card_moves - score.par
    if not _is_won(view):
        text = _("⛳ Par {par}")
    elif over > 0:
        text = _("⛳ {count} over par ({par})")
    else:
        text = _("⛳ {count} under par ({par})") if over else _("⛳ Right on par ({par})")
    return text.format(count=abs(over), par=score.par)


def _against_par_briefly(view: GameView, score: Score) -> str:
    over = view.line.card_moves - score.par
    if not _is_won(view):
        return ""
    return _("⛳ par {over:+}").format(over=over) if over else _("⛳ on par")


def _place(view: GameView, score: Score, text: str) -> str:
    if score.place is None:
        return ""
    medal = MEDALS[score.place - 1] if score.place <= len(MEDALS) and not view.assisted else "🏁"
    return f"{medal} {text.format(place=score.place, players=score.players)}"


def _streak(score: Score) -> str:
    text = ngettext("🔥 {count}-day streak", "🔥 {count}-day streak", score.streak)
    return text.format(count=score.streak) if score.streak else ""


def time_and_par(view: GameView, score: Score) -> str:
    return dotted(_time(score), _against_par(view, score))


def result_lines(view: GameView, score: Score) -> list[str]:
    place = (
        _("Place {place} of {players} in the server so far")
        if score.in_server
        else _("Place {place} of {players} overall so far")
    )
    return [
        time_and_par(view, score),
        _place(view, score, place),
        _streak(score),
        small(_("Par is the fewest moves that my solver needed. Draws don't count.")),
    ]


def figures(view: GameView, score: Score) -> list[tuple[str, str]]:
    """For the foot of a picture: each label with its value."""
    found = []
    if score.seconds is not None:
        found.append((pgettext("time taken", "Time"), formats.duration(score.seconds)))
    found.append((_("Moves / par"), f"{view.line.card_moves} / {score.par}"))
    if score.place is not None:
        place = _("{place} of {players}").format(place=score.place, players=score.players)
        found.append((pgettext("rank", "Place"), place))
    if Daily.of(view).ranked:
        found.append((_("Streak"), str(score.streak)))
    return found


def to_paste(view: GameView, score: Score, stages: Sequence[Stage], name: str = "") -> str:
    """No markdown, so that it reads the same anywhere, and counts only."""
    home = names.home_of(view.totals[0], view.variant)
    line, outcome = view.line, _("Solved!") if _is_won(view) else home
    lines = [
        dotted(name, title(view), "" if Daily.of(view).ranked else _("unranked")),
        "".join(_SQUARES[stage] for stage in stages),
        dotted(outcome, _time(score), _against_par_briefly(view, score)),
        dotted(names.effort(line.card_moves, line.undos, line.hints), assisted(view.assisted)),
        dotted(_place(view, score, _("Place {place} of {players}")), _streak(score)),
    ]
    return "\n".join(filter(None, lines))


def progress_alt(view: GameView, stages: Sequence[Stage]) -> str:
    text = ngettext(
        "A plot of the progress over {count} move. Each tenth of the way: {list}.",
        "A plot of the progress over {count} moves. Each tenth of the way: {list}.",
        view.line.card_moves,
    )
    listed = ", ".join(map(stage_name, stages))
    return text.format(count=formats.number(view.line.card_moves), list=listed)
