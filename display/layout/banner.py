"""Announcements and faults."""

from display import theme
from display.art.shapes import Wash
from display.geometry import Box
from display.layout.buttons import draw_buttons, row_width
from display.layout.pen import Pen
from display.scene import Banner, Tone
from display.theme import FINGER, Colour

# The fill, the edge and the lettering.
_COLOURS: dict[Tone, tuple[Colour, Colour, Colour]] = {
    Tone.PRIMARY: (theme.GOLD, theme.CREAM, theme.INK),
    Tone.DANGER: ((128, 26, 32), theme.ROSE, theme.WHITE),
}
_PLAIN = (theme.PLATE, theme.SAGE, theme.CREAM)


def draw_notice(pen: Pen, banner: Banner, box: Box) -> None:
    """A banner that asks nothing, and leaves the screen in use."""
    fill, edge, letters = _COLOURS.get(banner.tone, _PLAIN)
    pen = pen.part("banner")
    pen.halo(box, 12, 6, (0, 0, 0, 150))
    pen.slab(box, 12, fill, edge, 1.5)
    sizes = (22, 15) if banner.tone is Tone.DANGER else (18, 13)
    pen.captioned(box.inset(8, 2), banner.text, banner.detail, sizes, (letters, letters))


def draw_question(pen: Pen, banner: Banner, screen: Box) -> None:
    """A banner with buttons, which must be answered before anything under it is touched."""
    fill, edge, letters = _COLOURS[Tone.DANGER] if banner.tone is Tone.DANGER else _PLAIN
    pen.put(Wash(pen.frame.size(screen), theme.SCRIM), screen)
    width = min(560, screen.w - 64)
    words = pen.height_of(banner.text, 26, width, bold=True)
    words += pen.height_of(banner.detail, 17, width) if banner.detail else 0
    box = screen.inset(30).at_most(width, words + FINGER + 34)
    pen.slab(box.inset(-20), 18, fill, edge, 1.5)
    buttons, rest = box.cut_bottom(FINGER + 8, 18)
    pen.part("banner").captioned(rest, banner.text, banner.detail, (26, 17), (letters, letters))
    draw_buttons(pen, banner.buttons, buttons.at_most(row_width(banner.buttons, 200), buttons.h))
