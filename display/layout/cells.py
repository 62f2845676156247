"""The cells of a sheet: how tall each wants to be, and how it is drawn."""

from typing import NamedTuple

from display import theme
from display.art.cards import ASPECT, CardArt
from display.art.figures import Barcode
from display.geometry import Box
from display.layout.buttons import draw_button, label_size
from display.layout.hands import card_places, draw_hand
from display.layout.pen import CENTRE, LEFT, RIGHT, Pen
from display.layout.plot import draw_plot
from display.layout.seating import NARROW, draw_seating
from display.scene import Align, Button, Cards, Cell, Code, Field, Plot, SeatMap, Text, Tile, Tone
from display.theme import Colour

_ACROSS = {Align.LEFT: LEFT, Align.CENTRE: CENTRE, Align.RIGHT: RIGHT}
_INKS: dict[Tone, Colour] = {
    Tone.PRIMARY: theme.GOLD,
    Tone.CHOSEN: theme.WHITE,
    Tone.DANGER: theme.ROSE,
    Tone.QUIET: theme.SAGE,
}
_MARGIN = 8
_WIDE_TILE = 400  # From this width a tile has its words beside its cards.


class Height(NamedTuple):
    least: float
    liked: float
    most: float


def _type_size(text: Text) -> float:
    return 18 if text.heading else 16


def cell_height(pen: Pen, cell: Cell, width: float) -> Height:
    match cell:
        case Text():
            size, room = _type_size(cell), width - 2 * _MARGIN
            lines = pen.height_of(cell.text, size, room, cell.heading)
            return Height(lines + 2, lines + 6, lines + 16)
        case Button(keycap=True) if width < theme.FINGER - theme.GAP:
            return Height(theme.FINGER, 72, 80)  # Height makes up for the width that it lacks.
        case Button() | Field():
            return Height(theme.FINGER - theme.GAP, theme.FINGER, 64)
        case Cards():
            return Height(50, 62, 84)
        case Tile():
            return Height(84, 96, 130) if width > _WIDE_TILE else Height(104, 124, 200)
        case SeatMap():
            return Height(290, 310, 380) if width < NARROW else Height(170, 184, 240)
        case Plot():
            return Height(150, 200, 500)
        case Code():
            return Height(150, 200, 340)


def draw_cell(pen: Pen, cell: Cell, box: Box) -> None:
    pen = pen.part(f"{type(cell).__name__.lower()} at {box.x:.0f},{box.y:.0f}")
    match cell:
        case Text():
            colour, across = _INKS.get(cell.tone, theme.CREAM), _ACROSS[cell.align]
            inside = box.inset(_MARGIN, 0)
            if cell.align is Align.CENTRE:
                inside = inside.holding(_balanced_width(pen, cell, inside.w), inside.h)
            pen.text(cell.text, inside, _type_size(cell), colour, across, bold=cell.heading)
        case Button():
            draw_button(pen, cell, box, 17 if cell.keycap else label_size(box.w))
        case Field():
            _draw_field(pen, cell, box)
        case Cards():
            draw_hand(pen, cell.cards, card_places(box.inset(4, 0), len(cell.cards)))
        case Tile():
            _draw_tile(pen, cell, box)
        case SeatMap():
            draw_seating(pen, cell, box.inset(0, 3))
        case Plot():
            draw_plot(pen, cell, box)
        case Code():
            side = min(box.w, box.h)
            pen.put(Barcode(cell.squares, pen.frame.pixels(side)), box.holding(side, side))


def _balanced_width(pen: Pen, text: Text, room: float) -> float:
    """The narrowest width that needs no extra line, so that the lines come out even."""
    size, bold = _type_size(text), text.heading
    height = pen.height_of(text.text, size, room, bold)
    wraps = pen.width_of(text.text, size, bold) > room
    widths = [room * share for share in (0.6, 0.7, 0.8, 0.9) if wraps]
    return next((w for w in widths if pen.height_of(text.text, size, w, bold) == height), room)


def _draw_field(pen: Pen, field: Field, box: Box) -> None:
    pen.slab(box, 10, theme.ROOM, theme.SAGE, 1.5)
    line = box.inset(16, 0).at_most(box.w, 30)
    end = pen.text(field.text, line, 24, across=LEFT).right
    pen.slab(Box(end + 1, line.y, 2, line.h), 1, theme.GOLD)
    if not field.text:
        pen.text(field.placeholder, line.inset(8, 0), 20, theme.GREY, LEFT)


def _draw_tile(pen: Pen, tile: Tile, box: Box) -> None:
    if tile.chosen:
        pen.halo(box, 14, 6, (*theme.GOLD, 130))
        pen.slab(box, 14, theme.FELT, theme.GOLD, 3, domed=True)
    else:
        pen.slab(box, 14, (20, 38, 33), theme.PLATE_EDGE, domed=True)
    if box.w > _WIDE_TILE:
        fan, words = box.inset(8, 6).columns([1, 1])
    else:
        words, fan = box.inset(8, 6).cut_bottom(min(60, box.h * 0.38), 2)
    colours = (theme.GOLD if tile.chosen else theme.CREAM, theme.SAGE)
    pen.captioned(words, tile.label, tile.detail, (21, 14), colours)
    height = min(fan.h * 0.84, fan.w / (1.3 + 0.5 * (len(tile.cards) - 1)) / ASPECT)
    middle = fan.holding(height * ASPECT, height)
    for number, card in enumerate(tile.cards):
        offset = number - (len(tile.cards) - 1) / 2
        place = middle.moved(offset * middle.w * 0.5, (offset**2 - 1) * height * 0.022)
        size = pen.frame.size(place)
        pen.put(CardArt(size, card, pen.deck, tilt=round(offset * 7)), place)
    pen.touch(tile.target, box, 14)
