"""The picture beside a game's rules: a deal with its piles named, and a move to make in it."""

from itertools import count

from PIL import Image

from render.board import lay_table
from render.marks import NO_MARKS, Marks
from render.sketch import Box, Sketch, poster_png
from render.solo import solo_size
from render.table import Table
from render.theme import PLAIN, Theme, colours_of
from solitaire.rules.deals import numbered_deal
from solitaire.rules.legality import legal_moves
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, STOCK, WASTE, Move, is_column
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.variants import Variant
from solitaire.rules.view import view_of


def draw_guide(variant: Variant, theme: Theme = PLAIN) -> bytes:
    position = numbered_deal(variant, 1).start()
    return poster_png(lay_table(view_of(position), NO_MARKS, theme).scene.image())
