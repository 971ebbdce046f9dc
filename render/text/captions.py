"""The words that are drawn into pictures."""

from datetime import date

from render.text.language import N_, _, ngettext
from solitaire.rules.variants import Variant

SEAT_SYMBOLS = ("🔵", "🔶")
SEAT_NAMES = (N_("Circle"), N_("Diamond"))

# From the easiest to the hardest.
GRADES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
# Spelt out, because `strftime` follows the host's locale.
_MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June")),
    *(N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)
_WEEKDAYS = (
    *(N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday"), N_("Friday")),
    *(N_("Saturday"), N_("Sunday")),
)


def game_name(variant: Variant) -> str:
    return _(variant.name)


# Boards


def rows_counter() -> str:
    return _("Rows")


def pass_counter() -> str:
    return _("Pass")


def home_counter() -> str:
    return _("home")


def signpost(seat: int | None, *, over: bool, void: bool) -> str:
    """Why a seat's half of a match is lit, or why neither is."""
    if seat is None:
        return _("NO RESULT") if void else _("DRAWN")
    return _("WINS") if over else _("TO PLAY")


# Results


def cards_home(variant: Variant, home: int) -> str:
    text = ngettext("{game} · {home} of {total} home", "{game} · {home} of {total} home", home)
    return text.format(game=game_name(variant), home=home, total=variant.cards)


def verdict(winner: int | None, name: str, *, void: bool) -> str:
    """A winner without a name is called after their emblem."""
    if winner is None:
        return _("No result") if void else _("A draw")
    return _("{name} wins").format(name=name or _(SEAT_NAMES[winner]))


# Daily cards and the calendar


def daily_title() -> str:
    return _("DAILY DEAL")


def grade_name(grade: str) -> str:
    return _(GRADES[grade])


def full_date(day: date) -> str:
    return _("{weekday} {day} {month} {year}").format(
        weekday=_(_WEEKDAYS[day.weekday()]), day=day.day, month=month_name(day), year=day.year
    )


def month_name(day: date) -> str:
    return _(_MONTHS[day.month - 1])


def weekday_initials() -> list[str]:
    # Translators: Monday to Sunday, with a space between them.
    return _("M T W T F S S").split()


def dailies_won(count: int) -> str:
    return ngettext("{count} won", "{count} won", count).format(count=count)


def calendar_title(name: str) -> str:
    return _("{name}’s daily deals").format(name=name) if name else _("Daily deals")


def calendar_legend() -> tuple[str, str, str]:
    return _("Won"), _("Not won"), _("Today")


# The rules picture


def example_move(variant: Variant) -> tuple[str, str]:
    move = _("Column 4 to 2: the red 8 goes on the black 9.")
    if variant.is_match:
        return move, _("Move as often as you like. A draw ends your turn.")
    if variant.moves_groups:
        return move, _("All that lies on it comes along, in order or not.")
    return move, _("The black 7 is in order on it, and comes along.")


def stock_tag(variant: Variant) -> str:
    return _("Stock: deals a row") if variant.deals_rows else _("Stock")


def waste_tag() -> str:
    return _("Waste")


def foundations_tag(variant: Variant) -> str:
    if variant.is_match:
        return _("Shared foundations: Ace to King")
    return _("Foundations: Ace to King")


def empty_column_tag(variant: Variant) -> str:
    return _("Empty column: Kings only") if variant.kings_only else _("Empty column: any card")


def reserve_tag() -> str:
    return _("Reserve: once the stock is out")


def face_down_tag(count: int) -> str:
    return ngettext("×{count}: face down", "×{count}: face down", count).format(count=count)


def own_columns_tag() -> str:
    return _("Each player’s own columns")
