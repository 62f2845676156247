"""A menu, form or page: a title and tabs, rows, and a footer."""

from display import theme
from display.art.felt import Felt
from display.art.shapes import Wash
from display.geometry import Box
from display.layout.buttons import draw_buttons, row_width
from display.layout.pages import PAGER_WIDTH, draw_page, draw_pager, paginate, row_heights
from display.layout.pen import LEFT, Pen
from display.scene import Sheet
from display.theme import FINGER, GAP

PAGER = "page"
_PADDING = 10
_TAB = 112


def draw_sheet(pen: Pen, sheet: Sheet, screen: Box, page: int, alone: bool) -> tuple[int, Box]:
    """Tells how many pages it has, and where its title is."""
    box = screen.at_most(960, screen.h).inset(_PADDING + (2 if alone else 6), _PADDING + 2)
    tabs_beside = bool(sheet.tabs) and row_width(sheet.tabs, _TAB) <= box.w - 220
    title_height = FINGER if tabs_beside or screen.upright else 48 if sheet.subtitle else 36
    head = title_height + GAP + (FINGER + GAP if sheet.tabs and not tabs_beside else 0)
    foot = FINGER + 2 if sheet.footer else 0
    pager_above = bool(sheet.footer) and row_width(sheet.footer, 84) > box.w - PAGER_WIDTH
    paged_foot = FINGER + 2 + (FINGER + GAP if pager_above else 0)

    body = box.cut_top(head)[1]
    pages = paginate(pen, sheet.rows, body.cut_bottom(foot)[1], body.cut_bottom(paged_foot)[1])
    page = min(page, len(pages) - 1)
    if len(pages) > 1:
        foot = paged_foot
    elif not (alone or sheet.tabs):
        box = box.at_most(box.w, head + sum(row_heights(pages[0], body.h - foot)) + foot + GAP)
    _draw_ground(pen, screen, box, alone)

    header, body = box.cut_top(head - GAP, GAP)
    title, tabs = header.cut_top(title_height, GAP)
    if tabs_beside:
        tabs, title = title.cut_right(row_width(sheet.tabs, _TAB), GAP)
    colours = (theme.CREAM, theme.SAGE)
    words = title.inset(8, 0)
    pen.part("title").captioned(words, sheet.title, sheet.subtitle, (24, 14), colours, LEFT)
    draw_buttons(pen, sheet.tabs, tabs, 15)

    footer, body = body.cut_bottom(foot)
    draw_page(pen, pages[page], body)
    buttons = footer.holding(footer.w, FINGER, down=1)
    if len(pages) > 1:
        if pager_above:
            pager = buttons.moved(0, -FINGER - GAP).at_most(PAGER_WIDTH, FINGER)
        else:
            pager, buttons = buttons.cut_left(PAGER_WIDTH, 2 * GAP)
        draw_pager(pen, PAGER, page, len(pages), pager)
    draw_buttons(
        pen,
        sheet.footer,
        buttons.at_most(row_width(sheet.footer, 240 if sheet.footer[3:] else 190), FINGER, 1),
    )
    return len(pages), title


def _draw_ground(pen: Pen, screen: Box, box: Box, alone: bool) -> None:
    if alone:
        pen.put(Felt(pen.frame.size(screen), dim=True), screen)
    else:
        pen.put(Wash(pen.frame.size(screen), theme.SCRIM), screen)
        pen.slab(box.inset(-_PADDING, 2 - _PADDING), 16, (16, 27, 25), theme.PLATE_EDGE)
