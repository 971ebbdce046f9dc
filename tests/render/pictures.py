"""Making up tables, and looking at pictures of them."""

import io

from PIL import Image, ImageChops

from solitaire.rules.cards import CARDS
from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import VARIANTS
from solitaire.rules.view import ColumnView, view_of


def cards(codes):
    return tuple(CARDS[code] for code in codes.split())


def dealt(key, number=1):
    return view_of(numbered_deal(VARIANTS[key], number).start())


def with_seat(view, seat=0, **changes):
    seats = list(view.seats)
    seats[seat] = seats[seat]._replace(**changes)
    return view._replace(seats=tuple(seats))


def with_column(view, index, down, up, seat=0):
    columns = list(view.seats[seat].columns)
    columns[index] = ColumnView(down, tuple(up))
    return with_seat(view, seat, columns=tuple(columns))


def with_every_card_dealt(key, deck):
    """All 104 cards face up, shared out evenly over the columns."""
    view = dealt(key)
    places = [
        (seat, index) for seat, one in enumerate(view.seats) for index in range(len(one.columns))
    ]
    for number, (seat, index) in enumerate(places):
        view = with_column(view, index, 0, deck[number :: len(places)], seat)
    return view


def opened(file):
    return Image.open(io.BytesIO(file)).convert("RGB")


def changed_area(one, other):
    """Left, top, right and bottom of what differs between two PNGs, or None."""
    return ImageChops.difference(opened(one), opened(other)).getbbox()
