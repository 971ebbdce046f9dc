import pytest

from render.art.palette import SPARE_INDEX, palette_of
from render.art.theme import NIGHT, THEMES, WHITE, Theme, colours_of
from render.board import draw_board
from solitaire.rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES
from tests.render.pictures import dealt


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, bright = sorted((luminance(one), luminance(other)))
    return (bright + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES)
def test_what_has_to_be_read_has_contrast(theme):
    colours = colours_of(theme)
    pairs = [*zip(colours.inks, colours.papers, strict=True)]
    pairs += [(WHITE, back) for back in colours.backs]
    pairs += [(NIGHT, seat) for seat in colours.emblems[:2]]
    pairs += [(colours.text, ground) for ground in (colours.felt, colours.rail, colours.shade)]
    pairs += [(colours.quiet, colours.rail), (colours.accent, colours.rail)]
    pairs += [(colours.casing, colours.last), (colours.casing, colours.picked)]
    for ink, ground in pairs:
        assert contrast(ink, ground) >= (7 if theme.high_contrast else 4.5), (ink, ground)


@pytest.mark.parametrize("theme", THEMES)
def test_marks_stand_out_from_the_felt(theme):
    colours = colours_of(theme)
    for mark in (colours.last, colours.hint, colours.picked):
        assert contrast(mark, colours.felt) >= 3, mark


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme.four_colour])
def test_four_colours_fall_into_a_warm_and_a_cool_family(theme):
    colours = colours_of(theme)
    assert len(set(colours.inks)) == 4
    for suits, warm in (((HEARTS, DIAMONDS), True), ((SPADES, CLUBS), False)):
        for suit in suits:
            for red, _, blue in (colours.inks[suit], colours.papers[suit]):
                assert (red > blue) == warm


def test_every_theme_has_its_own_look():
    assert len({draw_board(dealt("klondike"), theme=theme) for theme in THEMES}) == 8
    assert Theme() in THEMES


@pytest.mark.parametrize("theme", THEMES)
def test_the_palette_has_room_for_every_shade(theme):
    assert len(palette_of(theme).entries) // 3 < SPARE_INDEX
