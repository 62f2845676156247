"""A row of cards."""

from collections.abc import Sequence

from display import theme
from display.art.cards import ASPECT, CardArt
from display.geometry import Box
from display.layout.pen import Pen
from display.scene import CardPart

_SMALL = 72  # Below this height a card is nearly all index.
_LIFT = 0.07  # The share of a row that is kept free for cards to rise into.
_TIGHTEST = 0.8  # The least of a card's width that its neighbour leaves showing.


def card_places(box: Box, count: int, across: float = 0.5) -> list[Box]:
    """As large as fit. They overlap a little before they shrink."""
    count = max(1, count)
    w = min(box.h * (1 - _LIFT) * ASPECT, box.w / (1 + (count - 1) * _TIGHTEST))
    pitch = min(w * 1.08, (box.w - w) / max(1, count - 1))
    row = box.holding(w + pitch * (count - 1), w / ASPECT, across).moved(0, box.h * _LIFT / 2)
    return [Box(row.x + pitch * number, row.y, w, row.h) for number in range(count)]


def draw_card(pen: Pen, part: CardPart, box: Box) -> None:
    if part.lifted or part.marked:
        box = box.moved(0, -box.h * _LIFT)
    art = CardArt(
        pen.frame.size(box),
        part.card,
        pen.four_colours,
        small=box.h < _SMALL,
        peeking=part.peeking,
        private=part.private,
        marked=part.marked,
        cursor=part.cursor,
        lifted=part.lifted,
        dimmed=part.dimmed,
        caption=part.caption,
    )
    pen.put(art, box, f"card {part.key}")


def draw_hand(pen: Pen, cards: Sequence[CardPart], places: Sequence[Box]) -> None:
    """Neighbours with one target are touched as one."""
    pitch = places[1].x - places[0].x if len(places) > 1 else places[0].w
    start = places[0].x
    for number, (card, place) in enumerate(zip(cards, places, strict=False), 1):
        draw_card(pen, card, place)
        last = number == len(cards)
        if last or cards[number].target != card.target:
            end = place.right if last else min(place.right, place.x + pitch)
            pen.touch(card.target, Box(start, place.y, end - start, place.h), place.w * 0.09)
            start = place.x + pitch


def draw_outlines(pen: Pen, places: Sequence[Box]) -> None:
    """Where cards will lie, printed on the felt."""
    pitch = places[1].x - places[0].x if len(places) > 1 else places[0].w
    for place in places:
        outline = place.at_most(pitch - 3, place.h)
        pen.part("").slab(outline, place.w * 0.09, (0, 0, 0, 26), theme.FAINT)
