"""What the table asks: its words, its buttons, and the legend for a seat's own buttons."""

from display import theme
from display.geometry import Box
from display.layout.buttons import draw_button, draw_buttons, row_width
from display.layout.pen import CENTRE, LEFT, Pen
from display.scene import Button, Prompt
from display.theme import FINGER, GAP

_LEGEND = 16


def dock_height(screen: Box) -> float:
    """It never changes with the prompt, so that nothing on the table shifts."""
    return 156 if screen.upright else 84


def draw_dock(pen: Pen, prompt: Prompt, tools: tuple[Button, ...], box: Box) -> None:
    """The strip along the bottom of an upright screen."""
    box = box.inset(8, 4)
    tall = box.h > 2 * FINGER
    if any(prompt.legend):
        legend, box = box.cut_bottom(_LEGEND, 3)
        _draw_legend(pen, prompt.legend, legend.at_most(560, legend.h, across=1))
    else:
        box = box.cut_bottom(4)[1]
    if tall:
        words, buttons = box.cut_top(FINGER + 4, GAP)
    else:
        each = 150 if len(prompt.buttons) < 3 else 118 if len(prompt.buttons) < 4 else 96
        buttons, words = box.cut_right(max(0, row_width(prompt.buttons, each)), 10)
    if tools:
        corner, words = words.cut_left(row_width(tools, FINGER), 12)
        draw_buttons(pen, tools, corner.at_most(corner.w, FINGER), 13)
    _draw_words(pen, prompt, words, LEFT)
    draw_buttons(pen, prompt.buttons, buttons, 19)


def draw_console(pen: Pen, prompt: Prompt, box: Box) -> None:
    """The same on a panel in the middle of a flat table."""
    across = 2 if box.w < 330 else 4
    lines = -(-len(prompt.buttons) // across)
    height = 62 + lines * (FINGER + GAP) + (_LEGEND + 4) * 4 / across * any(prompt.legend)
    box = box.at_most(500, height + (24 if across == 2 else 0), down=1)
    if prompt.text or prompt.note or prompt.buttons:
        pen.part("").slab(box, 16, (8, 14, 14, 190), theme.FAINT)
    box = box.inset(GAP)
    if any(prompt.legend):
        legend, box = box.cut_bottom(_LEGEND * 4 / across, 3)
        _draw_legend(pen, prompt.legend, legend)
    if lines:
        buttons, box = box.cut_bottom(lines * (FINGER + GAP) - GAP, 3)
        cells = buttons.grid(len(prompt.buttons), min(across, len(prompt.buttons)), GAP)
        for button, cell in zip(prompt.buttons, cells, strict=True):
            pen.reuse(draw_button, button, cell)
    _draw_words(pen, prompt, box, CENTRE)


def _draw_words(pen: Pen, prompt: Prompt, box: Box, across: float) -> None:
    colours = (theme.CREAM, theme.SAGE)
    pen.part("prompt").captioned(box, prompt.text, prompt.note, (20, 14), colours, across)


def _draw_legend(pen: Pen, legend: tuple[str, ...], box: Box) -> None:
    """Each entry is led by a picture of the four buttons, with its own filled in."""
    pen = pen.part("legend")
    cells = box.grid(len(legend), 4 if box.h < 2 * _LEGEND else 2, 2)
    for position, (label, cell) in enumerate(zip(legend, cells, strict=True)):
        if not label:
            continue
        cell = cell.at_most(pen.width_of(label, 12) + 33, cell.h)
        dots, words = cell.cut_left(29, 4)
        for number, dot in enumerate(dots.columns([1] * 4)):
            own = number == position
            side = 7 if own else 4
            pen.slab(dot.holding(side, side), 4, theme.CREAM if own else (92, 104, 102))
        pen.text(label, words, 12, theme.SAGE, LEFT)
