import re
from datetime import date

import pytest

from render.art.canvas import Canvas
from render.board import draw_board
from render.pictures.calendar import draw_calendar
from render.pictures.posters import draw_daily_card, draw_result
from render.pictures.rules import draw_guide
from render.text import captions
from solitaire.rules.position import Result
from solitaire.rules.variants import VARIANTS
from tests.render.pictures import dealt

DAY = date(2027, 2, 10)
PICTURES = {
    **{f"{key} board": lambda key=key: draw_board(dealt(key)) for key in VARIANTS},
    **{f"{key} rules": lambda key=key: draw_guide(VARIANTS[key]) for key in VARIANTS},
    "won board": lambda: draw_board(dealt("match")._replace(result=Result("blocked", 0))),
    "solo result": lambda: draw_result(dealt("double"), "", (), winner=None),
    "won match": lambda: draw_result(dealt("match"), "", (), winner=1),
    "drawn match": lambda: draw_result(dealt("match"), "", (), winner=None),
    "daily card": lambda: draw_daily_card(VARIANTS["double"], DAY, "easy"),
    "calendar": lambda: draw_calendar({DAY: True}, DAY),
}


def translated(text):
    """Every letter outside a placeholder becomes a Cyrillic one."""
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", text)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_follows_the_language_and_keeps_no_english_word(name, monkeypatch):
    english, written, write = PICTURES[name](), [], Canvas.text

    def noting(canvas, text, *arguments, **options):
        written.append(text)
        write(canvas, text, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", noting)
        patch.setattr(captions, "_", translated)
        patch.setattr(captions, "ngettext", lambda one, many, number: translated(many))
        assert PICTURES[name]() != english
    assert not [text for text in written if re.search("[A-Za-z]{2}", text)]
    assert PICTURES[name]() == english
