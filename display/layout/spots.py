"""Betting spots: printed large for the near seat, and as a line of amounts for the others."""

from display import theme
from display.geometry import Box
from display.layout.money import draw_pile
from display.layout.pen import Pen
from display.scene import Spot, Tone
from display.theme import Colour

# The fill and lettering of a settled bet.
_SETTLED: dict[Tone, tuple[Colour, Colour]] = {
    Tone.PRIMARY: (theme.GOLD, theme.INK),
    Tone.DANGER: (theme.RED, theme.WHITE),
}
_UNSETTLED = (theme.PLATE, theme.CREAM)


def draw_spot(pen: Pen, spot: Spot, box: Box) -> None:
    pen = pen.part(f"spot {spot.label!r}")
    label, rest = box.cut_top(15, 2)
    under, rest = rest.cut_bottom(min(24, box.h * 0.18), 2)
    side = min(rest.w - 6, rest.h)
    circle = rest.holding(side, side)
    won = spot.tone is Tone.PRIMARY
    if won:
        pen.halo(circle, side / 2, 7, (*theme.GOLD, 130))
    line = theme.SKY if spot.cursor else theme.GOLD if won else theme.CREAM
    if spot.target is None and not (won or spot.cursor):
        pen.slab(circle, side, (8, 64, 43), theme.PRINT, 1.5)
    else:
        pen.slab(circle, side, (8, 64, 43), line, 4 if spot.cursor else 2)
    pen.slab(circle.inset(6), side, None, theme.FAINT)
    pen.text(spot.label.upper(), label, 12, bold=True, tracking=0.06)
    if spot.chips:
        pile, amount = circle.holding(side * 0.76, side * 0.66).rows([3, 2])
        draw_pile(pen, spot.chips.value, pile)
        pen.text(spot.chips.text, amount, 18, bold=True)
    elif spot.target:
        pen.text("+", circle.inset(8), side * 0.4, theme.SAGE)
    if spot.result:
        fill, letters = _SETTLED.get(spot.tone, _UNSETTLED)
        tag = under.at_most(pen.width_of(spot.result, 14, bold=True) + 18, 21)
        pen.slab(tag, 11, fill)
        pen.text(spot.result, tag.inset(5, 0), 14, letters, bold=True)
    else:
        pen.text(spot.hint, under, 11, theme.SAGE)
    pen.touch(spot.target, box, 14, spot.hold)


def draw_spot_summary(pen: Pen, spot: Spot, box: Box) -> None:
    """There is room for the stake alone, so a sign beside the colour tells how it went."""
    if spot.chips is None:
        pen.slab(box, 4, None, theme.SKY if spot.cursor else theme.FAINT)
    else:
        fill, letters = _SETTLED.get(spot.tone, _UNSETTLED)
        sign = {Tone.PRIMARY: "↑", Tone.DANGER: "↓"}.get(spot.tone, "")
        pen.slab(box, 4, fill, theme.SKY if spot.cursor else None)
        pen.text(sign + spot.chips.text, box, 10, letters)
    pen.touch(spot.target, box, 4, spot.hold)
