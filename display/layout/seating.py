"""The home screen's small table, with a chair for each place."""

from display import theme
from display.geometry import Box
from display.layout.cloth import draw_logo
from display.layout.pen import LEFT, Pen
from display.layout.plates import draw_badge
from display.scene import Chair, SeatMap

NARROW = 600  # Below this width the table stands on end.
_CHAIR, _FREE_WIDTH = 44, 104


def draw_seating(pen: Pen, seating: SeatMap, box: Box) -> None:
    chairs, table, middle = (_on_end if box.w < NARROW else _lengthwise)(box)
    cloth, radius = pen.part(""), min(table.w, table.h, 220) / 2
    cloth.slab(table, radius, theme.LEATHER, theme.ROOM)
    cloth.slab(table.inset(8), radius - 8, theme.FELT, theme.TRIM, 1.5, domed=True)
    draw_logo(pen, seating.title, seating.subtitle, None, middle)
    for number, (chair, place) in enumerate(zip(seating.chairs, chairs, strict=True)):
        pen.part(f"chair {number}").reuse(_draw_chair, chair, place)


def _lengthwise(box: Box) -> tuple[list[Box], Box, Box]:
    """The chairs, the table and its middle."""
    top, middle, bottom = box.rows([1] * 3, 4)
    width = (box.w - 56) / 4 - 8
    far = top.holding(4 * width + 24, top.h).columns([1] * 4, 8)
    first, near, last = bottom.holding(3 * width + 56, bottom.h).columns([1] * 3, 28)
    left, right = (middle.holding(width, middle.h, side) for side in (0, 1))
    table = box.inset(width * 0.3, top.h * 0.36)
    return [near, first, left, *far, right, last], table, middle.inset(width + 12, 0)


def _on_end(box: Box) -> tuple[list[Box], Box, Box]:
    top, *pairs, bottom = box.rows([1] * 5, 4)
    width = box.w * 0.375
    left, right = ([pair.holding(width, pair.h, side) for pair in pairs] for side in (0, 1))
    far = top.holding(2 * width + 16, top.h).columns([1, 1], 16)
    chairs = [bottom.holding(width, bottom.h), *reversed(left), *far, *right]
    return chairs, box.inset(width * 0.4, top.h * 0.3), box.inset(width + 6, top.h)


def _draw_chair(pen: Pen, chair: Chair, box: Box) -> None:
    button, free, radius = chair.button, chair.free, _CHAIR / 2
    pen.touch(button.target, box, radius)
    width = max(pen.width_of(button.label, 15, bold=True), pen.width_of(button.detail, 12)) + 62
    box = box.at_most(_FREE_WIDTH, _CHAIR - 6) if free else box.at_most(max(132, width), _CHAIR)
    if free:
        pen.slab(box, radius, (10, 38, 28), theme.PLATE_EDGE)
    else:
        pen.halo(box.moved(0, 1), radius, 4, (0, 0, 0, 130))
        pen.slab(box, radius, theme.KEY, theme.SAGE, domed=True)
    words = box.inset(11, 1)
    if free or chair.computer or width - 12 <= box.w:  # A long name takes the badge's room.
        badge, words = box.inset(6, 1).cut_left(box.h - 12, 6)
        name, edge = ("+", theme.FAINT) if free else (button.label, theme.SAGE)
        draw_badge(pen, name, chair.computer, badge.holding(badge.w, badge.w), edge)
    name_line, detail = (
        words.at_most(words.w, 34).rows([19, 15]) if button.detail else (words, words)
    )
    pen.text(button.label, name_line, 15, theme.SAGE if free else theme.CREAM, LEFT, bold=True)
    pen.text(button.detail, detail, 12, theme.SAGE, LEFT)
