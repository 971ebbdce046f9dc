"""The words that are drawn into pictures."""

from collections.abc import Sequence
from datetime import date

from render.text import formats
from render.text.language import N_, NP_, _, ngettext, pgettext
from solitaire.rules.variants import Variant

SEAT_SYMBOLS = ("🔵", "🔶")
# Translators: A player's emblem, which stands for their name. The shape, not the suit.
SEAT_NAMES = (N_("Circle"), N_("Diamond"))

# From the easiest to the hardest.
GRADES = {
    "easy": NP_("grade of a deal", "Easy"),
    "medium": NP_("grade of a deal", "Medium"),
    "hard": NP_("grade of a deal", "Hard"),
}


def grade_choices() -> dict[str, str]:
    # Translators: A deal of whatever difficulty. About 8 letters.
    anything = pgettext("grade of a deal", "Any")
    return {"": anything} | {grade: pgettext(*name) for grade, name in GRADES.items()}


def game_name(variant: Variant) -> str:
    return _(variant.name)


# Boards


def rows_counter() -> str:
    # Translators: Over the number of rows left to deal. About 6 letters.
    return pgettext("counter", "Rows")


def pass_counter() -> str:
    # Translators: Over "2/4", the pass through the stock. About 6 letters.
    return pgettext("counter", "Pass")


def home_counter() -> str:
    # Translators: Under the number of cards on the foundations. About 6 letters.
    return pgettext("counter", "home")


def signpost(seat: int | None, *, over: bool, void: bool) -> str:
    """Why a seat's half of a match is lit, or why neither is."""
    if seat is None:
        # Translators: On a small sign: about 9 letters. DRAWN is a tie.
        return _("NO RESULT") if void else _("DRAWN")
    # Translators: On a small sign by a player's emblem: about 8 letters.
    return _("WINS") if over else _("TO PLAY")


# Results


def cards_home(variant: Variant, home: int) -> str:
    text = ngettext("{game} · {home} of {total} home", "{game} · {home} of {total} home", home)
    return text.format(game=game_name(variant), home=home, total=variant.cards)


def verdict(winner: int | None, name: str | None, counts: Sequence[int], *, void: bool) -> str:
    """The winner's `name` is None if they are the reader. Without one, their emblem stands in."""
    high, low = max(counts), min(counts)
    if winner is None:
        # Translators: A tie.
        return _("No result") if void else _("A draw, {high}–{low}").format(high=high, low=low)
    # A resignation or a forfeit may go against the count.
    if counts[winner] > low:
        text = _("You win {high}–{low}") if name is None else _("{name} wins {high}–{low}")
    else:
        text = _("You win!") if name is None else _("{name} wins")
    return text.format(name=name or _(SEAT_NAMES[winner]), high=high, low=low)


# Daily cards and the calendar


def daily_title() -> str:
    return _("DAILY DEAL")


def grade_name(grade: str) -> str:
    return pgettext(*GRADES[grade])


def daily_of(variant: Variant, day: date) -> str:
    return _("{game} daily · {day}").format(game=game_name(variant), day=formats.full_date(day))


def deal_of(variant: Variant, number: str | None) -> str:
    text = _("{game} · deal {number}") if number else "{game}"
    return text.format(game=game_name(variant), number=number)


def progress_headline(name: str, home: int, variant: Variant) -> str:
    if home == variant.cards:
        text = _("{name} solved it!") if name else _("Solved!")
    else:
        text = _("{name} got {home} of {total} home") if name else _("{home} of {total} home")
    return text.format(name=name, home=home, total=variant.cards)


def shares_of_the_way() -> dict[float, str]:
    # Translators: On the axis of a plot: the start, half the way, the win. About 6 letters.
    return {0: pgettext("axis", "Deal"), 0.5: pgettext("axis", "Half"), 1: pgettext("axis", "Win")}


def moves_axis() -> str:
    return pgettext("axis", "moves")


def par_flag(par: int) -> str:
    # Translators: As in golf: the solver's number of moves.
    return _("Par {par}").format(par=par)


def dailies_won(count: int) -> str:
    # Translators: Games or dailies.
    return ngettext("{count} won", "{count} won", count).format(count=count)


def calendar_title(name: str) -> str:
    return _("{name}’s daily deals").format(name=name) if name else _("Daily deals")


def calendar_legend() -> tuple[str, str, str]:
    return (
        pgettext("calendar legend", "Won"),
        pgettext("calendar legend", "Not won"),
        pgettext("calendar legend", "Today"),
    )


# The rules picture


def example_move(variant: Variant) -> tuple[str, str]:
    move = _("Column 4 to 2: the red 8 goes on the black 9.")
    if variant.moves_groups:
        return move, _("All that lies on it comes along, in order or not.")
    return move, _("The black 7 is in order on it, and comes along.")


def how_turns_go() -> str:
    return _("Move as often as you like. A draw ends your turn.")


def stock_tag(variant: Variant) -> str:
    # Translators: Tags in the picture of the rules, where longer words are drawn smaller.
    return _("Stock: deals a row") if variant.deals_rows else _("Stock")


def waste_tag() -> str:
    # Translators: The pile of drawn cards. A picture has room for about 7 letters, as for Stock.
    return _("Waste")


def shared_foundations_tag() -> str:
    return _("Shared foundations: Ace to King")


def foundations_tag() -> str:
    return _("Foundations: Ace to King")


def empty_column_tag(variant: Variant) -> str:
    return _("Empty column: Kings only") if variant.kings_only else _("Empty column: any card")


def reserve_tag() -> str:
    return _("Reserve: once the stock is out")


def face_down_tag(count: int) -> str:
    return ngettext("×{count}: face down", "×{count}: face down", count).format(count=count)


def own_columns_tag() -> str:
    return _("Each player’s own columns")
