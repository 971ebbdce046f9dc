"""What has just happened in a game, told as a list: `7♥ → 3 (turned 9♣), drew 2♦`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from render.text import names
from render.text.emblems import SEAT_SYMBOLS
from render.text.language import _, ngettext
from render.text.markup import bold, dotted, small
from solitaire.rules.cards import Card
from solitaire.rules.moves import DRAW, FOUNDATION, OUT, RESERVE
from solitaire.rules.variants import Variant
from solitaire.rules.view import Played
from solitaire.service.games.views import GameView

_LISTED = 8  # cards, in a solo game, where most go home by themselves
_LINES = 8
_DRAWS_NAMED = 3
_ROOM = 1000  # characters for all of a match's turns


def turns(view: GameView) -> list[str]:
    """The last of those that are news, the oldest first."""
    stretches = _stretches(view.news)
    lines: list[str] = []
    for stretch in stretches[::-1][:_LINES]:
        line = _line(view, stretch)
        if len(line) + sum(map(len, lines)) > _ROOM and lines:
            break
        lines.insert(0, line)
    if earlier := sum(map(_count_turns, stretches[: len(stretches) - len(lines)])):
        text = ngettext("… after {count} earlier turn", "… after {count} earlier turns", earlier)
        lines.insert(0, small(text.format(count=earlier)))
    return lines


def whole_match(view: GameView, legs: Sequence[Sequence[Played]]) -> list[str]:
    """Every turn of each leg, the oldest first."""
    lines = []
    for number, played in enumerate(legs, 1):
        lines += [bold(_("Leg {leg} of 2").format(leg=number))] * (len(legs) > 1)
        is_withheld = number < len(legs) and view.why_secret
        nothing = (
            _("Shown at the end, as leg 2 has the same cards.")
            if is_withheld
            else _("No moves yet.")
        )
        lines += [_line(view, stretch) for stretch in _stretches(played)] or [nothing]
    return lines


def _stretches(played: Sequence[Played]) -> list[list[Played]]:
    """Each is a turn, or a run of turns in which no card was moved."""
    stretches: list[list[Played]] = []
    for one in played:
        last = stretches[-1] if stretches else None
        if last and (last[-1].move != DRAW or last[0].move == one.move == DRAW):
            last.append(one)
        else:
            stretches.append([one])
    return stretches


def _count_turns(stretch: Sequence[Played]) -> int:
    return len(stretch) if stretch[0].move == DRAW else 1


def _line(view: GameView, stretch: Sequence[Played]) -> str:
    if (count := _count_turns(stretch)) == 1:
        told = last_of(tell(stretch, view.variant), 700)
        return f"{names.seat_name(view, stretch[0].seat)}: {told}"
    drawn = []
    for seat in (stretch[0].seat, stretch[1].seat):
        own = [one for one in stretch if one.seat == seat]
        cards = [card for one in own for card in one.cards]
        shown = ["…"] * (len(cards) > _DRAWS_NAMED) + [*map(str, cards[-_DRAWS_NAMED:])]
        told = "\u00a0".join((SEAT_SYMBOLS[seat], *(shown or [_("passed")])))
        is_automatic = all(one.automatic for one in own)
        drawn.append(_("{draw} (automatic)").format(draw=told) if is_automatic else told)
    # Translators: {cards} are the last that each player drew.
    text = ngettext(
        "{count} turn of draws only: {cards}", "{count} turns of draws only: {cards}", count
    )
    return text.format(count=count, cards=dotted(*drawn))


def tell(played: Sequence[Played], variant: Variant, *, opens: bool = False) -> str:
    """`opens` is for a list that begins a line, with no name before it."""
    parts: list[str] = []
    runs = [
        (kind, list(run))
        for kind, run in groupby(played, lambda one: (one.move == DRAW, one.automatic))
    ]
    for index, ((draws, automatic), run) in enumerate(runs):
        if draws:
            # Cards that were passed on the way to a chosen one have been seen before.
            chosen = not variant.is_match and index + 1 < len(runs) and not runs[index + 1][0][1]
            told = _tell_draws(run, variant, briefly=chosen, opens=opens and not index)
            # Translators: {draw} is "drew 7♥": the bot did it for the player.
            parts.append(_("{draw} (automatic)").format(draw=told) if automatic else told)
        elif automatic:
            parts.append(_tell_gone_home([one.cards[0] for one in run]))
        else:
            parts += _tell_moves(run, every_card=variant.is_match)
    return ", ".join(parts)


def last_of(story: str, limit: int = 300) -> str:
    return story if len(story) <= limit else "… " + story[-limit:].split(", ", 1)[-1]


def _tell_moves(run: Sequence[Played], *, every_card: bool) -> Iterator[str]:
    """Cards that go home in a row are one entry. A card that is played at once was plainly seen."""
    cards: list[Card] = []
    for one, following in zip_longest(run, run[1:]):
        cards.append(one.cards[0])
        turned = None if following and following.cards[0] == one.turned else one.turned
        if turned or not (following and one.move.target == following.move.target == FOUNDATION):
            # On a phone, a line must not end between a card and its place.
            told = f"{_cards(cards, every_card)}\u00a0→\u00a0{names.pile_label(one.move.target)}"
            # Translators: The move uncovered {card}.
            text = _("{move} (turned\u00a0{card})") if turned else "{move}"
            yield text.format(move=told, card=turned)
            cards = []


def _tell_gone_home(cards: Sequence[Card]) -> str:
    if len(cards) > _LISTED:
        text = ngettext("{count} card went home", "{count} cards went home", len(cards))
    else:
        text = ngettext("{cards} went home", "{cards} went home", len(cards))
    return text.format(count=len(cards), cards=_cards(cards))


def _tell_draws(run: Sequence[Played], variant: Variant, *, briefly: bool, opens: bool) -> str:
    cards = [card for one in run for card in one.cards]
    count = len(run) if variant.deals_rows else len(cards)
    if variant.deals_rows:
        first = ngettext("Dealt a row", "Dealt {count} rows", count)
        later = ngettext("dealt a row", "dealt {count} rows", count)
    elif not cards and variant.is_match:
        # Translators: Ended a turn with no card left to draw.
        first, later = _("Passed"), _("passed")
    elif not cards:
        first, later = _("Turned the waste over"), _("turned the waste over")
    elif briefly:
        first = ngettext("Drew {count} card", "Drew {count} cards", count)
        later = ngettext("drew {count} card", "drew {count} cards", count)
    else:
        # Translators: In a list of what you or a rival did, so best without a person. The
        # form with a capital begins the list.
        first, later = _("Drew {cards}"), _("drew {cards}")
    return (first if opens else later).format(count=count, cards=" ".join(map(str, cards)))


def _cards(cards: Sequence[Card], every_card: bool = False) -> str:
    is_listed = every_card or len(cards) <= _LISTED
    return " ".join(map(str, cards)) if is_listed else names.cards(len(cards))


def spoken(view: GameView, played: Played) -> str:
    """One move, for a screen reader."""
    move, cards = played.move, played.cards
    if move == OUT:
        return _("{loser} resigned.").format(loser=names.player_name(view, played.seat))
    if move == DRAW:
        if view.variant.deals_rows:
            text = _("Dealt {cards}.")
        elif cards:
            text = _("Drew {cards}.")
        else:
            # Translators: For a screen reader. "Passed": ended a turn with no card left to draw.
            text = _("Passed.") if view.variant.is_match else _("Turned the waste over.")
        told = text.format(cards=", ".join(map(names.card_name, cards)))
    else:
        text = {FOUNDATION: _("{card} home."), RESERVE: _("{card} to the reserve.")}.get(
            move.target, _("{card} to column {n}.")
        )
        told = text.format(card=names.card_name(cards[0]), n=move.target + 1)
        if played.turned:
            told += " " + _("Turned over {card}.").format(card=names.card_name(played.turned))
    return f"{names.player_name(view, played.seat)}: {told}" if view.variant.is_match else told
