"""A player's choice of look, and the colours that follow from it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
NIGHT: Colour = (18, 22, 30)
GOLD: Colour = (240, 186, 60)
BRONZE: Colour = (176, 118, 30)
SKIN: Colour = (250, 214, 180)
SILVER: Colour = (196, 202, 214)


class Theme(NamedTuple):
    four_colour: bool = False
    high_contrast: bool = False
    light: bool = False


PLAIN = Theme()
THEMES = tuple(Theme(bool(n & 1), bool(n & 2), bool(n & 4)) for n in range(8))


@dataclass(frozen=True)
class Colours:
    felt: Colour
    rail: Colour  # the band that holds the foundations, and the plates under labels
    shade: Colour  # the felt of the seat that waits
    emboss: Colour  # decoration on the felt, which nobody has to read
    text: Colour
    quiet: Colour  # text of the second rank, and empty places
    accent: Colour
    edge: Colour  # around a card
    last: Colour
    hint: Colour
    picked: Colour
    casing: Colour  # around a mark, to part it from cards and felt alike
    # These three go by suit.
    inks: tuple[Colour, ...] = ((22, 26, 38), (200, 22, 44), (200, 22, 44), (22, 26, 38))
    papers: tuple[Colour, ...] = ((255, 253, 247),) * 4
    robes: tuple[Colour, ...] = ((40, 54, 96), (200, 22, 44), (200, 22, 44), (40, 54, 96))
    # These two go by seat.
    emblems: tuple[Colour, ...] = (
        *((88, 170, 250), (250, 146, 30), (236, 140, 232)),
        *((140, 214, 70), (255, 124, 120), (252, 222, 70)),
    )
    backs: tuple[Colour, ...] = (
        *((30, 84, 176), (190, 80, 8), (134, 44, 156)),
        *((66, 116, 12), (172, 24, 52), (128, 100, 0)),
    )


_GREEN_TABLE = Colours(
    felt=(22, 106, 76),
    rail=(11, 62, 47),
    shade=(17, 32, 34),
    emboss=(34, 122, 89),
    text=WHITE,
    quiet=(176, 218, 196),
    accent=(255, 214, 102),
    edge=(52, 66, 68),
    last=(255, 204, 40),
    hint=(70, 232, 255),
    picked=(255, 142, 224),
    casing=NIGHT,
)
_LIGHT_TABLE = Colours(
    felt=(226, 236, 224),
    rail=(192, 213, 196),
    shade=(176, 184, 184),
    emboss=(206, 222, 207),
    text=(18, 44, 36),
    quiet=(50, 84, 70),
    accent=(122, 70, 0),
    edge=(92, 108, 104),
    last=(170, 96, 0),
    hint=(0, 104, 190),
    picked=(170, 20, 150),
    casing=WHITE,
)


def blend(one: Colour, other: Colour, share: float) -> Colour:
    """`one` with a share of `other` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


@cache
def colours_of(theme: Theme) -> Colours:
    colours = _LIGHT_TABLE if theme.light else _GREEN_TABLE
    if theme.high_contrast:
        colours = _in_high_contrast(colours, theme.light)
    if theme.four_colour:
        # Building goes by family, so each family shares a temperature and a tint of paper.
        diamonds = (126, 56, 0) if theme.high_contrast else (186, 70, 0)
        clubs = (0, 56, 150) if theme.high_contrast else (10, 80, 176)
        warm, cool = (255, 238, 222), (222, 237, 255)
        inks = (*colours.inks[:2], diamonds, clubs)
        robes = (*colours.robes[:2], diamonds, clubs)
        colours = replace(colours, inks=inks, robes=robes, papers=(cool, warm, warm, cool))
    return colours


def _in_high_contrast(colours: Colours, light: bool) -> Colours:
    red = (164, 0, 20)
    colours = replace(
        colours,
        inks=(BLACK, red, red, BLACK),
        robes=(NIGHT, red, red, NIGHT),
        papers=(WHITE,) * 4,
        backs=(
            *((10, 60, 160), (146, 58, 0), (116, 26, 138)),
            *((44, 90, 0), (156, 10, 40), (102, 80, 0)),
        ),
        edge=BLACK,
    )
    if light:
        return replace(
            colours,
            felt=WHITE,
            rail=(222, 226, 230),
            shade=(188, 192, 198),
            emboss=(236, 238, 241),
            text=BLACK,
            quiet=(40, 44, 50),
            accent=(96, 52, 0),
            last=(126, 70, 0),
            hint=(0, 80, 160),
            picked=(146, 0, 128),
        )
    return replace(
        colours,
        felt=(20, 36, 34),
        rail=(46, 58, 62),
        shade=BLACK,
        emboss=(32, 52, 48),
        quiet=(224, 234, 230),
        casing=BLACK,
    )
