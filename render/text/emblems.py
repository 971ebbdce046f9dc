"""The emblems of the six seats, and what stands in for a name that can't be shown."""

from render.text.language import N_, _

SEAT_SYMBOLS = ("🔵", "🔶", "🌸", "🟩", "🔺", "⭐")
# Translators: A player's emblem, which stands for their name. The shape, not the suit.
SEAT_NAMES = (N_("Circle"), N_("Diamond"), N_("Flower"), N_("Square"), N_("Triangle"), N_("Star"))


def seat_name(seat: int) -> str:
    return _(SEAT_NAMES[seat])


def unnamed_racer(number: int) -> str:
    return _("Player {number}").format(number=number)
