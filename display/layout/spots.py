"""Betting spots: printed large for the near seat, and as a line of amounts for the others."""

from display import theme
from display.art.chips import stacks_for
from display.geometry import Box
from display.layout.money import draw_pile
from display.layout.pen import Pen
from display.scene import Outcome, Spot
from display.theme import Colour

# The fill and lettering of a settled bet.
_SETTLED: dict[Outcome | None, tuple[Colour, Colour]] = {
    Outcome.WON: (theme.GOLD, theme.INK),
    Outcome.LOST: (theme.RED, theme.WHITE),
}
_UNSETTLED = (theme.PLATE, theme.CREAM)
_WELL = (6, 56, 38)


def draw_spot(pen: Pen, spot: Spot, box: Box) -> None:
    """A ring, with its name across the top of it and its hint or result across the bottom."""
    pen = pen.part(f"spot {spot.label!r}")
    side = min(box.w - 4, box.h - 18)
    circle = box.holding(side, side)
    _draw_ring(pen, spot, circle)
    label = spot.label.upper()
    if box.w > 100:
        _draw_tag(pen, label, 12, (_WELL, theme.CREAM), circle.y + 1, box)
    else:
        pen.text(label, Box(box.x, circle.y - 29, box.w, 27), 11, bold=True)
    if spot.chips:
        pile, amount = circle.holding(side * 0.8, side * 0.66, down=0.44).rows([5, 3])
        draw_pile(pen, stacks_for(spot.chips.value, 3), pile)
        pen.text(spot.chips.text, amount, 19, bold=True)
    elif spot.awaited:
        pen.text("TAP", circle.inset(side * 0.2), side * 0.24, theme.INK, bold=True)
    elif spot.target:
        pen.text("+", circle.inset(side * 0.24), side * 0.4, theme.SAGE)
    if spot.outcome:
        result = f"{spot.outcome.value} {spot.won.text}" if spot.won else spot.outcome.value
        _draw_tag(pen, result, 14, _SETTLED.get(spot.outcome, _UNSETTLED), circle.bottom - 1, box)
    elif spot.hint and box.w > 100:
        _draw_tag(pen, spot.hint, 11, (_WELL, theme.SAGE), circle.bottom - 1, box)
    else:
        pen.text(spot.hint, Box(box.x + 3, circle.bottom + 2, box.w - 6, 27), 11, theme.SAGE)
    pen.touch(spot.target, box, 14, spot.hold)


def _draw_ring(pen: Pen, spot: Spot, circle: Box) -> None:
    line: tuple[Colour, float] = (theme.CREAM, 2) if spot.target else (theme.PRINT, 1.5)
    if spot.outcome is Outcome.WON or spot.awaited:
        pen.halo(circle, circle.w / 2, 7, (*theme.GOLD, 130))
        line = theme.GOLD, 2
    pen.slab(circle, circle.w, _WELL, *((theme.SKY, 4) if spot.cursor else line))
    pen.slab(circle.inset(6), circle.w, theme.GOLD if spot.awaited else None, theme.FAINT)


def _draw_tag(
    pen: Pen, text: str, size: float, colours: tuple[Colour, Colour], y: float, within: Box
) -> None:
    height = size + 6
    line = Box(within.x + 1, y - height / 2, within.w - 2, height)
    tag = line.at_most(pen.width_of(text, size, bold=True) + 16, height)
    pen.slab(tag, height, colours[0], theme.FAINT)
    pen.text(text, tag.inset(3, 0), size, colours[1], bold=True)


def draw_spot_summary(pen: Pen, spot: Spot, box: Box) -> None:
    """There is room for the stake alone, or for one word on how it went."""
    if spot.chips is None:
        pen.slab(box, 4, None, theme.SKY if spot.cursor else theme.FAINT)
    else:
        fill, letters = _SETTLED.get(spot.outcome, _UNSETTLED)
        stake = spot.chips.figure if box.w < 44 else spot.chips.text
        pen.slab(box, 4, fill, theme.SKY if spot.cursor else None)
        pen.text(spot.outcome.value if spot.outcome else stake, box, 12, letters)
    pen.touch(spot.target, box, 4, spot.hold)
