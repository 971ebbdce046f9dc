"""The picture beside a game's rules: an example layout with its piles named, and a move in it."""

from PIL import Image

from render.art.canvas import Canvas, png_of, text_width
from render.art.shapes import Point, path, turned
from render.art.theme import NIGHT, PLAIN, Colour, Theme
from render.board import lay_table
from render.table.marks import Marks
from render.table.piles import Table
from render.table.solo import solo_size
from render.text.language import _, ngettext
from solitaire.rules.cards import CARDS
from solitaire.rules.moves import RESERVE, STOCK, WASTE, Move
from solitaire.rules.variants import Variant
from solitaire.rules.view import ColumnView, SeatView, View

# The face-up cards of each seat's columns. The example moves column 4 onto column 2.
_COLUMNS = (
    ("", "9S", "KD", "8H 7S", "5D", "JH TS", "QC", "6S", "4H"),
    ("KC", "7D", "JS", "4C", "9H 8S", "6C", "TD"),
)
_STRAY = "2D"  # lies out of order on the example's run, where the game lets it come along
_WASTE_TOPS = ("6H", "5S")
_WASTE_CARDS = 3
_FOUNDATIONS = ((2, 1), (1, 0), (0, 0), (3, 0))

_SOLO_HEIGHT = 480
_HEAD, _FOOT = 66, 112
_RACE_COLUMNS = 336  # under the stock
_TAG_HEIGHT, _TAG_TEXT = 42, 20
_PILE_ROOM = 86  # for the name of the stock or the waste, which stand side by side
_TAG_PAPER: Colour = (255, 220, 120)
_POINTER = path("0,0; 11,13; -11,13")


def draw_guide(variant: Variant, theme: Theme = PLAIN) -> bytes:
    view, move = example(variant)
    marks = Marks(hint=move)
    table = lay_table(view, marks, theme, (solo_size(view, marks)[0], _SOLO_HEIGHT))
    scene, colours = table.scene, table.scene.colours
    board = _opened_up(table) if variant.is_simultaneous else scene.image().convert("RGB")
    head = 0 if variant.has_turns else _HEAD
    image = Image.new("RGB", (scene.width, head + board.height + _FOOT), colours.rail)
    image.paste(board, (0, head))

    notes = Canvas(*image.size, zoom=2)
    rule = _("Column 4 to 2: the red 8 goes on the black 9.")
    if variant.is_simultaneous:
        _tag_race(notes, table)
        also = _("No turns: the first to a foundation has it.")
    elif variant.is_match:
        _tag_match(notes, table)
        also = _("Move as often as you like. A draw ends your turn.")
    else:
        _tag_solo(notes, table)
        also = _("The black 7 is in order on it, and comes along.")
        if variant.moves_groups:
            also = _("All that lies on it comes along, in order or not.")
    middle, top, room = scene.width / 2, head + board.height, scene.width - 36
    notes.text(rule, (middle, top + 34), 23, colours.text, room=room)
    notes.text(also, (middle, top + 78), 20, colours.quiet, room=room)
    overlay = notes.image()
    image.paste(overlay, mask=overlay)
    return png_of(image)


def example(variant: Variant) -> tuple[View, Move]:
    """A position early in a game, and a legal move that shows how columns are built."""
    size = variant.foundations_per_suit
    foundations = tuple((*ranks, *[0] * size)[:size] for ranks in _FOUNDATIONS)
    each, more = divmod(sum(map(sum, foundations)), variant.seats)
    homes = [each + (seat < more) for seat in range(variant.seats)]
    seats = tuple(_seat(variant, seat, homes[seat]) for seat in range(variant.seats))
    return View(variant, seats, foundations, 0, None), Move(3, 1, len(seats[0].columns[3].up))


def _seat(variant: Variant, seat: int, home: int) -> SeatView:
    columns = []
    for index, dealt in enumerate(variant.columns):
        codes = _COLUMNS[seat % 2][index].split() + [_STRAY] * (variant.moves_groups and index == 3)
        columns.append(ColumnView(max(0, dealt - 2), tuple(CARDS[code] for code in codes)))
    waste = 0 if variant.deals_rows else _WASTE_CARDS
    stock = variant.cards - home - waste - sum(down + len(up) for down, up in columns)
    top = CARDS[_WASTE_TOPS[seat % 2]] if waste else None
    return SeatView(tuple(columns), stock, waste, top, (), home, 0)


def _tag_solo(notes: Canvas, table: Table) -> None:
    variant = table.view.variant

    def under(pile: int, words: str) -> None:
        """Low on the felt, clear of every column, with a line up to the pile."""
        box, low = table.cards[0, pile][-1], _HEAD + _SOLO_HEIGHT - _TAG_HEIGHT - 24
        x, y = box.centre[0], _HEAD + box.bottom + 6
        notes.plate((x - 1.5, y, 3, low - y + 4), 0, _TAG_PAPER)
        _tag(notes, words, (x, low), 0, room=notes.width / 2 - 40)

    def over(x: float) -> Point:
        return x, _HEAD + 4

    stock = over(table.cards[0, STOCK][0].centre[0])
    if variant.deals_rows:
        # Translators: Tags in the picture of the rules, where longer words are drawn smaller.
        _tag(notes, _("Stock: deals a row"), stock, 180, room=300)
    else:
        waste = over(table.cards[0, WASTE][0].centre[0])
        _tag(notes, _("Stock"), stock, 180, room=_PILE_ROOM)
        # Translators: The pile of drawn cards. A picture has room for about 7 letters, as
        # for Stock.
        _tag(notes, _("Waste"), waste, 180, slide=40, room=_PILE_ROOM)
    home = table.foundations[0][0].union(table.foundations[-1][-1])
    _tag(notes, _("Foundations: Ace to King"), over(home.centre[0]), 180, slide=60, room=380)

    under(0, _("Empty column: Kings only") if variant.kings_only else _("Empty column: any card"))
    if variant.has_reserve:
        under(RESERVE, _("Reserve: once the stock is out"))
    else:
        last = len(variant.columns) - 1
        down = table.view.seats[0].columns[last].down
        under(last, ngettext("×{count}: face down", "×{count}: face down", down).format(count=down))


def _tag_match(notes: Canvas, table: Table) -> None:
    stock, waste = table.cards[1, STOCK][0], table.cards[1, WASTE][0]
    _tag(notes, _("Stock"), (stock.right + 4, stock.bottom - 6), 270)
    _tag(notes, _("Waste"), (waste.right + 4, waste.centre[1] + 30), 270)
    shared = table.foundations[2][0]
    _tag(notes, _("Shared foundations: Ace to King"), (shared.x - 6, shared.y - 4), 180)
    column = table.cards[1, 4][-1]
    _tag(notes, _("Each player’s own columns"), (column.centre[0], column.bottom + 6), 0)


def _opened_up(table: Table) -> Image.Image:
    """A race's board with a strip of felt above the stock, for tags, and less of it below."""
    board, stock = table.scene.image().convert("RGB"), table.cards[0, STOCK][0]
    cut = stock.y - 8
    image = board.crop((0, 0, board.width, stock.bottom + _HEAD + _RACE_COLUMNS))
    image.paste(board.crop((0, cut, board.width, cut + 1)).resize((board.width, _HEAD)), (0, cut))
    image.paste(board.crop((0, cut, *board.size)), (0, cut + _HEAD))
    return image


def _tag_race(notes: Canvas, table: Table) -> None:
    drop = 2 * _HEAD
    stock, waste = table.cards[0, STOCK][0], table.cards[0, WASTE][0]
    _tag(notes, _("Shared foundations: Ace to King"), (notes.width / 2, _HEAD + 4), 180)
    y = stock.y + drop - 6
    _tag(notes, _("Stock"), (stock.centre[0], y), 180, room=_PILE_ROOM)
    _tag(notes, _("Waste"), (waste.centre[0] + 10, y), 180, slide=34, room=_PILE_ROOM)
    _tag(notes, _("Everyone’s cards home"), (notes.width * 2 / 3, y), 180)
    column = table.cards[0, 5][-1]
    _tag(notes, _("Your own columns"), (column.centre[0], column.bottom + drop + 6), 0)


def _tag(
    notes: Canvas, words: str, tip: Point, degrees: int, slide: float = 0, room: float = 440
) -> None:
    """A name with a pointer that is turned `degrees` from up. It slides to stay in the picture."""
    width = min(text_width(words, _TAG_TEXT), room) + 22
    x, y = tip
    if degrees == 270:
        left, top = x + 12, y - _TAG_HEIGHT / 2
    else:
        left = max(8, min(x - width / 2 + slide, notes.width - width - 8))
        top = y - 12 - _TAG_HEIGHT if degrees else y + 12
    notes.shape(turned(_POINTER, degrees), tip, 100, _TAG_PAPER)
    notes.plate((left, top, width, _TAG_HEIGHT), 10, _TAG_PAPER)
    notes.text(words, (left + width / 2, top + _TAG_HEIGHT / 2 - 1), _TAG_TEXT, NIGHT, room=room)
