"""A seat's plate: who sits there, what they have and what they last did."""

from display import theme
from display.geometry import Box
from display.layout.pen import LEFT, RIGHT, Pen
from display.scene import Seat
from display.theme import Colour

_TALL = 56  # From this height a plate has a line each for name, stack and status.


def draw_plate(pen: Pen, seat: Seat, box: Box) -> None:
    pen = pen.part(f"seat {seat.place} plate")
    radius = min(14, box.h * 0.26)
    bright: Colour = theme.INK if seat.turn else theme.GREY if seat.out else theme.CREAM
    soft: Colour = bright if seat.turn or seat.out else theme.GOLD if seat.won else theme.SAGE
    edge = theme.WHITE if seat.pressed else theme.GOLD if seat.won else theme.PLATE_EDGE
    if seat.turn or seat.won:
        pen.halo(box, radius, 8, (*theme.GOLD, 130))
    else:
        pen.halo(box.moved(0, 1), radius, 4, (0, 0, 0, 130))
    fill = theme.GOLD if seat.turn else theme.PLATE if seat.out else (30, 37, 38)
    line = 3 if seat.pressed else 2 if seat.won else 1
    pen.slab(box, radius, fill, edge if line > 1 or not seat.turn else None, line, domed=True)
    pen.anchor(f"stack {seat.place}", box)
    pen.touch(seat.target, box, radius)
    inside = box.inset(min(10, box.w * 0.04), 2)
    if seat.clock is not None and box.h < _TALL:
        inside = inside.moved(0, -1.5)
    (_letter_tall if box.h >= _TALL else _letter_low)(pen, seat, inside, bright, soft)
    if seat.clock is not None:
        track = box.inset(radius, 0.5).cut_bottom(3)[0]
        left = track.cut_left(track.w * min(1, max(0, seat.clock)))[0]
        pen.slab(left, 1.5, theme.RED if seat.clock < 0.25 else bright)


def draw_free_plate(pen: Pen, place: int, box: Box) -> None:
    pen, box = pen.part(f"free seat {place}"), box.at_most(120, 34)
    pen.slab(box, 10, (0, 0, 0, 26), theme.FAINT)
    pen.text(f"Seat {place + 1}", box.inset(4), 14, theme.SAGE)


def _letter_tall(pen: Pen, seat: Seat, box: Box, bright: Colour, soft: Colour) -> None:
    status = pen.width_of(seat.status, theme.SMALLEST_TYPE, bool(seat.won)) if seat.status else 0
    has_badge = box.w > max(150, status + 45)  # A long status takes the badge's room.
    if has_badge:
        badge, box = box.cut_left(38, 8)
        draw_badge(pen, seat.name, seat.computer, badge.holding(38, 38), soft, seat.turn)
    lines = box.inset(0, 2).rows([19, 23, 17]) if seat.status else box.inset(0, 8).rows([21, 25])
    _letter_name(pen, seat.name, seat.computer and not has_badge, lines[0], 16, bright, soft)
    pen.text(seat.stack.text, lines[1], 20, bright, LEFT, bold=True)
    pen.text(seat.status, lines[-1], 14, soft, LEFT, bold=bool(seat.won))


def _letter_low(pen: Pen, seat: Seat, box: Box, bright: Colour, soft: Colour) -> None:
    """The name and the stack share a line."""
    size = min(17, box.h * 0.44)
    top, status = box.rows([54, 46]) if seat.status else (box.at_most(box.w, size * 1.3), box)
    width = min(pen.width_of(seat.stack.text, size, bold=True), max(64, box.w * 0.42))
    stack, name = top.cut_right(width, 5)
    pen.text(seat.stack.text, stack, size, bright, RIGHT, bold=True)
    _letter_name(pen, seat.name, seat.computer, name, size, bright, soft)
    pen.text(seat.status, status, size * 0.88, soft, LEFT, bold=bool(seat.won))


def _letter_name(
    pen: Pen, name: str, computer: bool, box: Box, size: float, bright: Colour, soft: Colour
) -> None:
    if computer:
        mark, box = box.cut_left(size * 0.85, 3)
        pen.icon("robot", mark, soft)
    pen.text(name, box, size, bright, LEFT, smallest=size * 0.8)


def draw_badge(
    pen: Pen, name: str, computer: bool, box: Box, edge: Colour, lit: bool = False
) -> None:
    pen.slab(box, box.w, theme.PLATE if lit else (12, 62, 43), edge)
    colour = theme.GOLD if lit else theme.CREAM
    if computer:
        pen.icon("robot", box.inset(box.w * 0.24).moved(0, -1), colour)
    else:
        pen.text(name[:1].upper(), box.inset(4), box.w * 0.53, colour, bold=True)
