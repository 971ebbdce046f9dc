"""Putting piles on the felt, and remembering where each card lies. Both kinds of board use it."""

from collections.abc import Iterator

from render.art import sprites
from render.art.canvas import Box
from render.art.cards import FULL, SMALL, Cut
from render.art.scene import Scene
from render.art.theme import Colour
from render.table.fanning import Fan, down_height, fan_out
from render.table.marks import Marks, SeatPile, trail_of
from solitaire.rules.cards import Card, card_of
from solitaire.rules.moves import RESERVE, STOCK, WASTE, is_column, pile_code
from solitaire.rules.view import ColumnView, View

PITCH = FULL.width + 8  # from one column to the next
LABEL_ROOM = sprites.LABEL_HEIGHT + 6
_TWIN_GAP, _SUIT_GAP = 4, 12


def pile_of(view: View, seat: int, pile: int) -> ColumnView:
    """A column, or the reserve as if it were one."""
    layout = view.seats[seat]
    return ColumnView(0, layout.reserve) if pile == RESERVE else layout.columns[pile]


def fan_pile(view: View, marks: Marks, seat: int, pile: int, room: int) -> Fan:
    """Fit a pile into `room`, label included, with the lead card of a hint or a pick in sight."""
    column = pile_of(view, seat, pile)
    in_hand = [marks.picked, marks.hint and (marks.hint.source, marks.hint.length)]
    keep = frozenset(
        len(column.up) - hand[1]
        for hand in in_hand
        if hand and hand[0] == pile and seat == view.turn
    )
    return fan_out(column, room - LABEL_ROOM, keep)


def foundations_width(view: View) -> int:
    twins = view.variant.foundations_per_suit
    return 4 * (twins * (SMALL.width + _TWIN_GAP) - _TWIN_GAP) + 3 * _SUIT_GAP


class Table:
    def __init__(self, scene: Scene, view: View, marks: Marks) -> None:
        self.scene, self.view, self.marks = scene, view, marks
        self.trail = trail_of(marks.played, view.variant)
        # For each pile what shows of each face-up card, or its empty place.
        self.cards: dict[SeatPile, list[Box]] = {}
        self.labels: dict[SeatPile, Box] = {}
        self.foundations: list[list[Box]] = [[] for _ in view.foundations]

    def tops(self) -> Iterator[tuple[Card, Box]]:
        """Of foundations that are level, the last comes first: a card joins that one."""
        for suit, ranks in enumerate(self.view.foundations):
            for rank, box in zip(ranks[::-1], self.foundations[suit][::-1], strict=True):
                if rank:
                    yield card_of(rank, suit), box

    def put_foundations(self, x: int, y: int) -> None:
        for suit, ranks in enumerate(self.view.foundations):
            for rank in ranks:
                self.put_foundation(suit, rank, x, y, SMALL)
                x += SMALL.width + _TWIN_GAP
            x += _SUIT_GAP - _TWIN_GAP

    def put_foundation(self, suit: int, rank: int, x: int, y: int, cut: Cut) -> None:
        """A suit's foundations must be put in the view's order."""
        theme = self.scene.theme
        if rank:
            sprite = sprites.face(card_of(rank, suit), cut, theme)
        else:
            sprite = sprites.empty_foundation(suit, cut, theme)
        self.foundations[suit].append(self.scene.put(sprite, x, y))

    def put_stock(self, seat: int, x: int, y: int, cut: Cut, ground: Colour) -> None:
        layout, theme = self.view.seats[seat], self.scene.theme
        if layout.stock:
            sprite = sprites.stock(seat, cut, theme)
        elif layout.waste and self.view.variant.may_redeal(layout.redeals):
            sprite = sprites.turn_over(cut, ground, theme)
        else:
            sprite = sprites.empty_place("0", cut, ground, theme)
        box = self.scene.put(sprite, x, y)
        if layout.stock:
            self.scene.centre(sprites.stock_count(seat, layout.stock, theme), *box.centre)
        self.cards[seat, STOCK] = [box]

    def put_waste(self, seat: int, x: int, y: int, cut: Cut, ground: Colour) -> None:
        top, theme = self.view.seats[seat].waste_top, self.scene.theme
        sprite = (
            sprites.face(top, cut, theme) if top else sprites.empty_place("", cut, ground, theme)
        )
        self.cards[seat, WASTE] = [self.scene.put(sprite, x, y)]

    def put_label(self, seat: int, pile: int, x: int, y: int, ground: Colour) -> None:
        """Centred on `x`. The label of a pile that cards have just left is filled in."""
        colours, picked = self.scene.colours, self.marks.picked
        ink, plate = colours.text, colours.felt if ground == colours.rail else colours.rail
        if picked and (self.view.turn, picked[0]) == (seat, pile):
            ink, plate = colours.casing, colours.picked
        elif (seat, pile) in self.trail.left:
            ink, plate = colours.casing, colours.last
        sprite = sprites.label(pile_code(pile).upper(), ink, plate, self.scene.theme)
        self.labels[seat, pile] = self.scene.centre(sprite, x, y + sprites.LABEL_HEIGHT // 2)

    def put_pile(self, seat: int, pile: int, fan: Fan, x: int, top: int, ground: Colour) -> None:
        """A column or the reserve under its label, in as many lanes as the fan has."""
        scene, theme = self.scene, self.scene.theme
        down, up = pile_of(self.view, seat, pile)
        self.put_label(seat, pile, x + FULL.width // 2, top, ground)
        y = top + LABEL_ROOM
        boxes = self.cards[seat, pile] = []
        if down:
            scene.put(sprites.face_down(seat, down, fan.down_step, theme), x, y)
            y += down_height(down, fan.down_step)
        if not up:
            letter = "K" if is_column(pile) and self.view.variant.kings_only else ""
            boxes.append(scene.put(sprites.empty_place(letter, FULL, ground, theme), x, y))
        for number, lane in enumerate(fan.lanes):
            if number:
                scene.put(sprites.wrap_end(ground, theme), x, y)
                x, y = x + PITCH, top + LABEL_ROOM
                scene.put(sprites.wrap_start(pile_code(pile).upper(), ground, theme), x, top)
            for row in lane:
                height = fan.step
                if len(row) > 1:
                    sprite = sprites.fold(tuple(up[index].suit for index in row), theme)
                elif row.stop < len(up):
                    sprite = sprites.covered_face(up[row.start], theme)
                else:
                    sprite, height = sprites.face(up[-1], fan.last, theme), fan.last.height
                scene.put(sprite, x, y)
                boxes += [Box(x, y, FULL.width, height)] * len(row)
                y += fan.step
