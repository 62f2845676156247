"""Cards that are too close together to pick from are shown again, a finger wide, in a tray."""

from math import ceil

from msgspec.structs import replace

from display import theme
from display.art.cards import ASPECT
from display.geometry import Box
from display.layout.hands import card_places, draw_hand, pitch_of
from display.layout.pen import Pen
from display.scene import CardPart, Seat
from display.theme import FINGER
from engine.cards import UNKNOWN

Tray = tuple[CardPart, ...]


def split_off_tray(seat: Seat, row: Box, hand_size: int) -> tuple[Seat, Tray]:
    """The seat as it is to be drawn, and the cards that take its touches, if any must."""
    choices = {card.target for card in seat.cards} - {None}
    if len(choices) < 2 or pitch_of(card_places(row, hand_size)) >= FINGER:
        return seat, ()
    # A lifted corner stays at its owner's edge, where a hand can cover it.
    copies = [replace(card, card=UNKNOWN) if card.peeking else card for card in seat.cards]
    tray = tuple(
        [replace(card, key=f"tray {card.key}", target=card.in_tray, hold=False) for card in copies]
    )
    left = tuple([replace(card, target=seat.peek, caption="") for card in seat.cards])
    return replace(seat, cards=left), tray


def tray_size(tray: Tray, width: float) -> tuple[float, float]:
    across = _across(tray, width)
    return min(width, across * (FINGER + 4)), ceil(len(tray) / across) * (FINGER / ASPECT + 2)


def draw_tray(pen: Pen, tray: Tray, box: Box) -> None:
    pen.part("").slab(box.inset(-2, -1), 8, theme.PLATE, theme.GOLD, 1.5)
    cells = box.grid(len(tray), _across(tray, box.w))
    for card, cell in zip(tray, cells, strict=True):
        draw_hand(pen.part("tray"), (card,), card_places(cell.inset(2, 2).moved(0, -2), 1))


def _across(tray: Tray, width: float) -> int:
    """As few rows as the width allows, filled evenly."""
    rows = ceil(len(tray) / max(1, width // FINGER))
    return ceil(len(tray) / rows)
