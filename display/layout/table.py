"""Picks the layout for a table and fills it in."""

from collections.abc import Iterable

from display import theme
from display.art.shapes import Fill
from display.geometry import Box
from display.layout.board import draw_board
from display.layout.buttons import draw_button
from display.layout.cloth import draw_cloth, draw_middle
from display.layout.fitted_places import fitted_slots
from display.layout.flat_house import draw_flat_house
from display.layout.hands import Tray, split_off_tray
from display.layout.house import draw_house
from display.layout.pen import Pen
from display.layout.places import RAIL, flat_plan, rail_shape, upright_slots
from display.layout.prompt import console_height, dock_height, draw_console, draw_dock
from display.layout.seats import LONG_HAND, SHORT_HAND, Slot, draw_seat, roomiest_slot
from display.scene import Seat, Table

Notice = tuple[Pen, Box]
"""Where an announcement hides nothing that matters."""


def draw_table(pen: Pen, table: Table, screen: Box) -> Notice:
    lengthwise = 90 * screen.upright
    if table.flat and not table.house:
        return _draw_flat(*pen.within(screen, lengthwise), table)
    if table.flat and table.house and len(table.seats + table.onlookers) > 1:
        pen, area = pen.within(screen, lengthwise)
        return draw_flat_house(pen, table, table.house, area)
    dock, area = screen.cut_bottom(dock_height(screen, table.kiosk))
    pen.put(Fill(pen.frame.size(dock.inset(-1)), theme.ROOM), dock)
    if table.house:
        facing, notice = pen, draw_house(pen, table, table.house, area)
    else:
        facing, notice = _draw_ring(pen, table, area)
    pen.reuse(draw_dock, table.prompt, table.tools, dock, table.kiosk)
    return facing, notice


def _from_near(table: Table) -> tuple[Seat, ...]:
    places = [seat.place for seat in table.seats]
    first = places.index(table.near) if table.near in places else 0
    return table.seats[first:] + table.seats[:first]


def _draw_seats(table: Table, slots: Iterable[tuple[Pen, Slot]]) -> Tray:
    """Returns the cards, if any, that need a tray in the middle."""
    tray: Tray = ()
    for seat, (pen, slot) in zip(_from_near(table), slots, strict=False):
        if not tray:
            seat, tray = split_off_tray(seat, slot.cards, table.hand_size)
        pen.reuse(draw_seat, seat, slot, table.hand_size)
    return tray


def _has_board(table: Table) -> bool:
    """A single common card needs no room of its own: it takes the logo's place."""
    return table.board_size > 1


def _draw_ring(pen: Pen, table: Table, area: Box) -> Notice:
    count = max(1, len(table.seats))
    draw_cloth(pen, area, *rail_shape(area, count))
    longest = 3 if count < 4 else LONG_HAND - 1  # A small table's round ends leave less room.
    if _has_board(table) or not SHORT_HAND < table.hand_size <= longest:
        slots, middle = fitted_slots(area, count, table.hand_size, _has_board(table))
    else:
        slots, middle = upright_slots(area, count, table.hand_size)
    tray = _draw_seats(table, [(pen, slot) for slot in slots])
    if _has_board(table):
        return draw_board(pen, table, tray, middle)
    return pen, draw_middle(pen, table, tray, middle.at_most(420, middle.h))


def _draw_flat(pen: Pen, area: Box, table: Table) -> Notice:
    draw_cloth(pen, area, 22, RAIL)
    deep = _has_board(table) and table.hand_size > SHORT_HAND  # It leaves a taller middle.
    places, middle, tools, _ = flat_plan(area, max(1, len(table.seats)), deep, table.hand_size)
    frames = [pen.within(box, turn) for box, turn in places]
    tray = _draw_seats(table, [(own, roomiest_slot(box, table.hand_size)) for own, box in frames])
    for tool, cell in zip(table.tools, tools, strict=False):
        pen.reuse(draw_button, tool, cell, 13)
    turns = {seat.place: turn for seat, (_, turn) in zip(_from_near(table), places, strict=False)}
    turn = turns.get(table.asked, 0)
    if _has_board(table):
        # Everyone is reading the board, so it lies still while the console turns in its own place.
        console, rest = middle.cut_bottom(console_height(table.prompt, middle), 2)
        facing, console = pen.within(console, turn)
        facing.reuse(draw_console, table.prompt, console)
        return draw_board(pen, table, tray, rest, 180 * (turn == 180))
    pen, middle = pen.within(middle, turn)
    console, rest = middle.cut_bottom(console_height(table.prompt, middle), 2)
    notice = draw_middle(pen, table, tray, rest)
    pen.reuse(draw_console, table.prompt, console)
    return pen, notice
