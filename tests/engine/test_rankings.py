from collections import Counter
from itertools import combinations, pairwise

import pytest
import treys

from engine.cards import DECK, format_cards, parse_cards
from engine.games.brag import BRAG, rank_brag
from engine.games.crazy4 import queens_up_line, super_bonus_line
from engine.hand_names import name_hand, why_it_wins
from engine.rankings import (
    FOUR_CARD,
    POKER,
    best_discard,
    rank_best_four,
    rank_face_up,
    rank_four,
    rank_poker,
)

RANKINGS = {3: (BRAG, rank_brag), 4: (FOUR_CARD, rank_four), 5: (POKER, rank_poker)}


def tally(values: Counter, label) -> Counter:
    totals = Counter()
    for value, count in values.items():
        totals[label(value)] += count
    return totals


def test_all_22_100_brag_hands_match_the_table():
    values = Counter(map(rank_brag, combinations(DECK, 3)))
    assert len(values) == 741
    assert tally(values, lambda value: BRAG.names[BRAG.kind(value)]) == {
        "prial": 52,
        "running flush": 48,
        "run": 720,
        "flush": 1096,
        "pair": 3744,
        "high card": 16_440,
    }


def test_all_2_598_960_hands_match_the_crazy_4_table():
    def line(value):
        return super_bonus_line(value) or queens_up_line(value) or FOUR_CARD.kind(value).value

    # Ranking each four once is five times as quick as rank_best_four, which is checked below.
    value_of = {four: rank_four(four) for four in combinations(DECK, 4)}.__getitem__
    values = Counter(max(map(value_of, combinations(five, 4))) for five in combinations(DECK, 5))
    assert tally(values, line) == {
        "four_aces": 48,
        "four_of_a_kind": 576,
        "straight_flush": 2072,
        "three_of_a_kind": 58_656,
        "flush": 114_616,
        "straight": 101_808,
        "two_pair": 123_552,
        "queens_or_better": 242_916,
        "pair": 804_636,
        "high card": 1_150_080,
    }


def test_all_2_598_960_poker_hands_are_in_the_order_that_treys_gives():
    their_deck = [treys.Card.new(format_cards([card])) for card in DECK]
    theirs = map(treys.Evaluator()._five, combinations(their_deck, 5))
    pairs = sorted(set(zip(map(rank_poker, combinations(DECK, 5)), theirs, strict=True)))
    assert len({ours for ours, _ in pairs}) == 7462
    assert [place for _, place in pairs] == list(range(7462, 0, -1))


@pytest.mark.parametrize(
    ("rank", "best_first"),
    [
        (rank_brag, "3c3d3h AcAdAh KcKdKh 2c2d2h 3c2cAc AcKcQc 4c3c2c 3c2dAc AcKdQc 4c3d2c"),
        (rank_brag, "4c3d2c AcKcJc KcAc2c 5c3c2c AcAdKc KcKdAc 2c2d3c AcKdJc KcAd2c 5c3d2c"),
        (rank_four, "2c2d2h2s AcKcQcJc Ac2c3c4c AcAdAhKc 2c2d2h3c AcKcQcTc AcKdQcJc 5c4d3c2c"),
        (rank_four, "5c4d3c2c Ac2d3c4c AcAdKcKd 3c3d2c2d AcAdKcQc 2c2d4c3c KcAd2c3c Kc4d3c2c"),
        (rank_face_up, "2c2d2h2s AcAdAh 3c3d2c2d AcAdKcQc AcAdKc AcAd2c AcAd 2c2d AcKcQcJc Ac"),
    ],
)
def test_hands_rank_in_the_order_of_the_rules(rank, best_first):
    values = [rank(parse_cards(cards)) for cards in best_first.split()]
    assert all(better > worse for better, worse in pairwise(values))


@pytest.mark.parametrize(
    ("cards", "discard"), [("AcAdKcQc2c", "Ad"), ("9c9d9h4s4d", "4d"), ("Ac2d3h4s5c", "Ac")]
)
def test_the_best_four_of_five(cards, discard):
    five = parse_cards(cards)
    assert format_cards([best_discard(five)]) == discard
    assert rank_best_four(five) == rank_four(parse_cards(cards.replace(discard, "")))


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("6c6d6h", "prial of sixes"),
        ("Ac2d3h", "run, 3-2-A"),
        ("9cTcJc", "running flush, J-10-9"),
        ("Kc9c4c2c", "flush, king high"),
        ("Ac2d3h4s", "straight, four high"),
        ("8c8d8h2s", "three eights"),
        ("2c2d2h2s", "four twos"),
        ("4c4d9h9sAc", "nines and fours"),
        ("4c4d4h9s9c", "fours full of nines"),
    ],
)
def test_hands_are_named(cards, name):
    ranking, rank = RANKINGS[len(cards) // 2]
    assert name_hand(ranking, rank(parse_cards(cards))) == name


@pytest.mark.parametrize(
    ("better", "worse", "why"),
    [
        ("AcAd2h", "Kc9d2s", "pair of aces beats king high"),
        ("AcAd9h", "AhAs2s", "pair of aces each, and the nine beats the two"),
        ("Kc9d2h", "Kd9c2s", "king high each"),
    ],
)
def test_a_win_is_explained(better, worse, why):
    assert why_it_wins(BRAG, rank_brag(parse_cards(better)), rank_brag(parse_cards(worse))) == why
