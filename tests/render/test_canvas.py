import string

import pytest

from render.art.canvas import can_write, writable, writable_name


@pytest.mark.parametrize("text", [string.printable, "Zoë · 40–3", "Дима", "Νίκος", "Nguyễn", ""])
def test_the_font_has_latin_greek_and_cyrillic(text):
    assert can_write(text)


@pytest.mark.parametrize("character", "李한אع🎉→\0\u200b\u202e\xad\ud800", ids=ord)
def test_what_the_font_lacks_is_found_and_left_out(character):
    assert not can_write(f"Bob {character}")
    assert writable(f"{character} Bob {character} won{character}") == "Bob won"


def test_an_accent_that_is_typed_apart_joins_its_letter():
    assert can_write("Zoe\u0308")
    assert writable("Zoe\u0308") == "Zoë"


def test_a_name_may_lose_its_emoji_but_no_letter():
    assert writable_name("❤️ Bob_2 🎉") == "Bob_2"
    assert writable_name("Bob 李") == ""
