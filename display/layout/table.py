"""Picks the layout for a table and fills it in."""

from display import theme
from display.art.shapes import Wash
from display.geometry import Box
from display.layout.buttons import draw_button
from display.layout.cloth import draw_cloth, draw_middle
from display.layout.flat import flat_places
from display.layout.house import draw_house
from display.layout.pen import Pen
from display.layout.prompt import dock_height, draw_console, draw_dock
from display.layout.seats import draw_seat, stacked_slot
from display.layout.upright import upright_slots
from display.scene import Seat, Table

Notice = tuple[Pen, Box]
"""Where an announcement hides nothing that matters."""


def draw_table(pen: Pen, table: Table, screen: Box) -> Notice:
    # The players of a house game all sit opposite the dealer, however the screen is mounted.
    if table.flat and not table.house:
        return _draw_flat(*pen.within(screen, 90 if screen.upright else 0), table)
    dock, area = screen.cut_bottom(dock_height(screen))
    pen.put(Wash(pen.frame.size(dock.inset(-1)), theme.ROOM), dock)
    if table.house:
        notice = draw_house(pen, table, table.house, _from_near(table), area)
    else:
        notice = _draw_ring(pen, table, area)
    pen.reuse(draw_dock, table.prompt, table.tools, dock)
    return pen, notice


def _from_near(table: Table) -> tuple[Seat, ...]:
    places = [seat.place for seat in table.seats]
    first = places.index(table.near) if table.near in places else 0
    return table.seats[first:] + table.seats[:first]


def _draw_middle(pen: Pen, table: Table, box: Box) -> Box:
    return draw_middle(pen, table.title, table.subtitle, table.logo_target, table.pots, box)


def _draw_ring(pen: Pen, table: Table, area: Box) -> Box:
    seats = _from_near(table)
    draw_cloth(pen, area, 150 if len(seats) < 7 else 110, 17)
    slots, middle = upright_slots(area, max(1, len(seats)), table.hand_size)
    notice = _draw_middle(pen, table, middle)
    for seat, slot in zip(seats, slots, strict=False):
        pen.reuse(draw_seat, seat, slot, table.hand_size)
    return notice


def _draw_flat(pen: Pen, area: Box, table: Table) -> Notice:
    draw_cloth(pen, area, 70, 15)
    seats = _from_near(table)
    places, middle, corner = flat_places(area, max(1, len(seats)))
    facing = 0
    for seat, (box, turn) in zip(seats, places, strict=False):
        own, inside = pen.within(box, turn)
        own.reuse(draw_seat, seat, stacked_slot(inside.at_most(300, inside.h)), table.hand_size)
        if seat.place == table.prompt.place:
            facing = turn
    cells = corner.grid(4, 2, theme.GAP)
    for tool, cell in zip(table.tools, (cells[1], cells[0], cells[3]), strict=False):
        pen.reuse(draw_button, tool, cell, 13)
    pen, middle = pen.within(middle, facing)
    console, rest = middle.cut_bottom(min(250, middle.h * 0.69), 2)
    notice = _draw_middle(pen, table, rest)
    pen.reuse(draw_console, table.prompt, console)
    return pen, notice
