"""The table itself, and the logo printed on it."""

from display import theme
from display.art.felt import Felt
from display.geometry import Box
from display.layout.money import draw_pots
from display.layout.pen import Pen
from display.scene import Pot


def draw_cloth(pen: Pen, box: Box, radius: float, rail: float) -> None:
    pixels = pen.frame.pixels
    pen.part("").put(Felt(pen.frame.size(box), pixels(radius), pixels(rail)), box)


def draw_logo(pen: Pen, title: str, subtitle: str, target: str | None, box: Box) -> None:
    pen = pen.part("logo")
    pen.touch(target, box)
    narrow = box.w < 200
    lower = min(box.h * 0.45, pen.height_of(subtitle, 12, box.w) + 1) if subtitle else 0
    name, under = box.at_most(box.w, (46 if narrow else 32) + lower).cut_bottom(lower)[::-1]
    size = 19 if narrow else 25
    taken = pen.text(title.upper(), name, size, theme.SAGE, bold=True, tracking=0.14)
    pen.text(subtitle, under, 12, theme.SAGE)
    if box.w - taken.w > 84:
        for signs, across in (("♠♥", 0), ("♦♣", 1)):
            side = taken.inset(-40, 0).holding(28, 11, across)
            for sign, place in zip(signs, side.columns([1, 1], 6), strict=True):
                pen.icon(sign, place, theme.PRINT)


def draw_middle(
    pen: Pen, title: str, subtitle: str, target: str | None, pots: tuple[Pot, ...], box: Box
) -> Box:
    """The logo over the pots. Tells where an announcement would hide nothing but the logo."""
    pen.anchor("shoe", box)
    if box.w > 4.5 * box.h:
        logo, rest = box.columns([1, 1 if len(pots) < 3 else 2], 8)
    else:
        box = box.at_most(box.w, 130 if len(pots) < 3 and not box.upright else 400)
        logo, rest = box.cut_top(min(84, box.h * (0.5 if len(pots) < 4 else 0.3)), 2)
    draw_logo(pen, title, subtitle if logo.h > 36 else "", target, logo)
    pen.reuse(draw_pots, pots, rest)
    return logo
