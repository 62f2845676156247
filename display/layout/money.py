"""Chips with their amount, and the pots."""

from display import theme
from display.art.chips import PILE_HEIGHT, Pile, pile_width, stacks_for
from display.geometry import Box
from display.layout.pen import CENTRE, LEFT, Pen
from display.scene import Chips, Pot
from display.theme import Colour


def draw_pile(pen: Pen, value: int, box: Box, across: float = CENTRE) -> Box:
    """As many stacks as the box has room for."""
    chip = min(box.h / PILE_HEIGHT * 1.15, box.w)
    stacks = stacks_for(value, 3 if box.w > chip * 2.5 else 2 if box.w > chip * 1.75 else 1)
    taken = box.holding(chip * pile_width(stacks), box.h, across)
    pen.put(Pile(stacks, pen.frame.pixels(chip)), taken)
    return taken


def draw_chips(
    pen: Pen, chips: Chips, box: Box, colour: Colour = theme.CREAM, across: float = CENTRE
) -> None:
    """A pile with its amount beside it or, in a narrow box, under it."""
    if box.h > box.w * 0.6:
        amount, pile = box.cut_bottom(min(20, box.h * 0.45), 1)
        draw_pile(pen, chips.value, pile.at_most(pile.w, 26, down=1))
        pen.text(chips.text, amount, 16, colour, bold=True)
        return
    size = min(22, box.h * 0.7)
    words = min(pen.width_of(chips.text, size, bold=True), box.w - box.h - 4)
    room = min(box.w - words - 4, box.h * pile_width(stacks_for(chips.value, 3)) * 1.05)
    pile, amount = box.holding(room + 4 + words, box.h, across).cut_left(room, 4)
    draw_pile(pen, chips.value, pile, across=1)
    pen.text(chips.text, amount, size, colour, LEFT, bold=True)


def draw_pots(pen: Pen, pots: tuple[Pot, ...], box: Box) -> None:
    pen.anchor("pot", box)
    if not pots:
        return
    across = max(
        range(1, len(pots) + 1),
        key=lambda count: min(box.w / count / 120, box.h / -(-len(pots) // count) / 44),
    )
    lines = -(-len(pots) // across)
    cells = box.at_most(across * 170, lines * 54).grid(len(pots), across, 3)
    for number, (pot, cell) in enumerate(zip(pots, cells, strict=True)):
        _draw_pot(pen.part(f"pot {number}"), pot, cell)


def _draw_pot(pen: Pen, pot: Pot, box: Box) -> None:
    size = min(24, box.h * 0.46)
    words = max(pen.width_of(pot.chips.text, size, bold=True), pen.width_of(pot.label, 12)) + 2
    pile = min(box.h * 0.62 * pile_width(stacks_for(pot.chips.value, 3)), box.w - words - 28)
    pile = pile if pile > 16 else 0
    box = box.at_most(words + pile + 34, box.h)
    pen.slab(box, min(16, box.h / 2), theme.SHADE, theme.FAINT)
    inside = box.inset(12 if pile else 4, 1)
    if pile:
        chips, inside = inside.cut_left(pile, 4)
        draw_pile(pen, pot.chips.value, chips.at_most(pile, box.h * 0.62))
    label, amount = inside.at_most(inside.w, 14 + size * 1.25).rows([14, size * 1.25 * 0.9])
    pen.text(pot.label, label, 12, theme.SAGE)
    pen.text(pot.chips.text, amount, size, bold=True)
