import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from engine.cards import DECK, parse_cards
from engine.games.brag import BRAG, DRAWS, rank_brag
from engine.odds.brag import best_draw, chances


@pytest.mark.parametrize("seed", range(8))
def test_the_chances_agree_with_trying_every_draw(seed):
    cards = random.Random(seed).sample(DECK, 3)
    rest = [card for card in DECK if card not in cards]
    for positions in DRAWS:
        kept = tuple(card for at, card in enumerate(cards) if at not in positions)
        draws = combinations(rest, len(positions))
        kinds = Counter(BRAG.kind(rank_brag(kept + drawn)) for drawn in draws)
        expected = {kind: Fraction(kinds[kind], kinds.total()) for kind in BRAG.kinds}
        assert chances(cards, positions) == expected


@pytest.mark.parametrize(
    ("cards", "positions"),
    [("5c3c2c", ()), ("9c4h9d", (1,)), ("8h2c9h", (1,)), ("As7d2c", (1, 2))],
)
def test_the_best_draw(cards, positions):
    assert best_draw(parse_cards(cards), opponents=1) == positions
