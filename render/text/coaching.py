"""What the coach says of a finished match."""

from collections.abc import Sequence

from render.text import formats, names
from render.text.language import _, ngettext
from render.text.markup import bold, dotted, small
from render.text.reasons import say
from solitaire.rules.mechanics import shift
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.position import Position
from solitaire.service.reviews.match import MatchReview
from solitaire.solver.advice.coach import MISTAKE, Mistake

_OPEN = 0.2  # a chance this near to even decides nothing
_MOVES_TOLD = 5


def headline(review: MatchReview) -> str:
    ahead = review.chances[-1] - 0.5
    if abs(ahead) < _OPEN:
        return _("It could have gone either way")
    skill = review.rival_cost - review.own_cost
    is_skill = skill > review.luck if ahead > 0 else skill < review.luck
    # Translators: "The play" is the players' choices, as against their luck.
    return _("The play decided it") if is_skill else _("The cards decided it")


def split(review: MatchReview) -> list[str]:
    """In whole points, which add up."""
    view, first, last = review.view, _points(review.chances[0]), _points(review.chances[-1])
    own, rivals = -_points(review.own_cost), _points(review.rival_cost)
    luck = last - first - own - rivals
    # Translators: Points are percentage points. Three lines follow, such as "Your choices: −12".
    went = _("Your win chance went from {first} to {last}. In points:")
    onlooker = _("“You” is {name}.").format(name=names.seat_name(view, review.seat))
    return [
        small(onlooker) if view.seat is None else "",
        bold(headline(review)),
        went.format(first=formats.percent(first / 100), last=formats.percent(last / 100)),
        _("🎲 Luck of the cards: {points}").format(points=_signed(luck)),
        _("🧠 Your choices: {points}").format(points=_signed(own)),
        _("{name}’s choices: {points}").format(
            name=names.seat_name(view, 1 - review.seat), points=_signed(rivals)
        ),
    ]


def _points(share: float) -> int:
    return round(share * 100)


def _signed(points: int) -> str:
    return bold(f"{points:+}".replace("-", "−") if points else "0")


def no_mistake() -> str:
    text = _("✅ **No real mistake**: none of your choices cost more than {most} points.")
    return text.format(most=int(MISTAKE * 100))


def mistake_title(number: int, mistake: Mistake) -> str:
    points = _points(mistake.cost)
    # Translators: Percentage points of the win chance.
    cost = ngettext("cost you {count} point", "cost you {count} points", points)
    turn = _("Turn {number}").format(number=mistake.turn)
    return dotted(bold(f"({number}) {turn}"), cost.format(count=points))


def lesson(mistake: Mistake) -> list[str]:
    played, better = (_way(mistake.position, way) for way in (mistake.played, mistake.better))
    if mistake.better == (DRAW,):
        advice = _("✅ Better: play nothing more, and **draw**.")
    else:
        advice = _("✅ Better: **{moves}**.").format(moves=better)
    return [f"❌ {bold(played)}: {say(mistake.reason)}", advice]


def _way(position: Position, moves: Sequence[Move]) -> str:
    labels = []
    for move in moves[:_MOVES_TOLD]:
        if move == DRAW:
            labels.append(_("Draw"))
        else:
            labels.append(names.move_label(position, move).replace(" → ", "\u00a0→\u00a0"))
            position = shift(position, move)
    return ", ".join(labels + ["…"] * (len(moves) > _MOVES_TOLD))


def how_it_judges(review: MatchReview) -> str:
    text = _("I judge only by the cards that had been seen, and take both players as equals.")
    practice = _("**Play from here** takes the match up against the computer, as practice.")
    return small(f"{text} {practice}" if review.mistakes else text)


def alt(review: MatchReview) -> str:
    text = ngettext(
        "The win chance over {count} turn. At its lowest {low}, at its highest {high}.",
        "The win chance over {count} turns. At its lowest {low}, at its highest {high}.",
        turns := len(review.chances) - 1,
    )
    low, high = (formats.percent(pick(review.chances)) for pick in (min, max))
    return text.format(count=formats.number(turns), low=low, high=high)
