"""The simulator's devices, beside the screen. It is worked with a mouse, so it can be small."""

from display import theme
from display.art.shapes import Fill
from display.geometry import Box
from display.layout.buttons import draw_buttons
from display.layout.pages import PAGER_WIDTH, draw_page, draw_pager, paginate
from display.layout.pen import LEFT, Pen
from display.scene import Panel, PanelSeat

PAGER = "panel-page"
WIDTH = 300
_ROW_ZOOM = 0.8


def draw_panel(pen: Pen, panel: Panel, box: Box, page: int) -> int:
    """Returns the number of pages."""
    pen.put(Fill(pen.frame.size(box), (24, 27, 31)), box)
    pen.put(Fill(pen.frame.size(edge := box.cut_left(1)[0]), theme.PLATE_EDGE), edge)
    title, box = box.inset(10, 8).cut_top(16, 6)
    pen.part("panel title").text("SIMULATOR", title, 11, theme.GREY, LEFT, bold=True, tracking=0.14)
    if panel.tabs:
        tabs, box = box.cut_top(30, 8)
        draw_buttons(pen, panel.tabs, tabs, 12, gap=3)
    if panel.seats:
        height = min(len(panel.seats) * 40, box.h * (0.66 if panel.rows else 1))
        seats, box = box.cut_top(height, 10)
        for seat, row in zip(panel.seats, seats.rows([1] * len(panel.seats), 3), strict=True):
            pen.reuse(_draw_seat, seat, row)
    pen, box = pen.within(box, zoom=_ROW_ZOOM)
    pager, above = box.cut_bottom(36, 2)
    pages = paginate(pen, panel.rows, box, above)
    page = min(page, len(pages) - 1)
    if len(pages) > 1:
        draw_pager(pen, PAGER, page, len(pages), pager.at_most(PAGER_WIDTH, pager.h))
        box = above
    draw_page(pen, pages[page], box)
    return len(pages)


def _draw_seat(pen: Pen, seat: PanelSeat, box: Box) -> None:
    own = pen.part(f"panel seat {seat.label!r}")
    label, buttons = box.cut_left(86, 3)
    if seat.keyboard:
        own.slab(label, 6, None, theme.SKY)
    socket, name = label.inset(4, 0).cut_left(12, 4)
    lamp = socket.holding(12, 12)
    if seat.lamp:
        own.halo(lamp, 6, 6, (*theme.GOLD, 200))
    own.slab(lamp, 6, theme.GOLD if seat.lamp else theme.ROOM, theme.PLATE_EDGE)
    own.text(seat.label, name, 12, across=LEFT, bold=seat.lamp)
    draw_buttons(pen, seat.buttons, buttons, 11, gap=3)
