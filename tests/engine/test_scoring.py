"""The totals are the published counts of each kind of hand."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

import pytest
import treys

from engine.cards import DECK, format_cards, make_card, parse_cards, rank_of
from engine.hand_names import examples, name_hand, why_it_wins
from engine.rankings import POKER, Kind, rank_poker
from engine.scoring import Scoring, ranked_as

SHORT_DECK = DECK[16:]
DEUCES = frozenset(DECK[:4])


def by_kind(ranking, values: Counter) -> list[int]:
    """The best kind first."""
    kinds = Counter()
    for value, count in values.items():
        kinds[ranking.kind(value)] += count
    return [kinds[kind] for kind in reversed(ranking.kinds)]


def every_hand(size: int):
    """One hand for all that differ only in suits that make no flush, and how many they are."""
    for ranks in combinations_with_replacement(range(13), size):
        counts = Counter(ranks)
        if not (unsuited := prod(comb(4, count) for count in counts.values())):
            continue
        for length in range(5, len(counts) + 1):
            for suited in combinations(counts, length):
                rest = counts - Counter(suited)
                ways = 4 * prod(comb(3, count) for count in rest.values())
                unsuited -= ways
                others = [make_card(rank, 1 + at % 3) for at, rank in enumerate(rest.elements())]
                yield [make_card(rank, 0) for rank in suited] + others, ways
        yield [make_card(rank, at % 4) for at, rank in enumerate(ranks)], unsuited


def counted(hand_type: str, size: int = 5):
    (ranking, rank), values = ranked_as(hand_type), Counter()
    for cards, ways in every_hand(size):
        values[rank(cards)] += ways
    return ranking, values


@pytest.mark.parametrize(
    ("hand_type", "size", "different", "totals"),
    [
        ("high", 5, 7462, "40 624 3744 5108 10200 54912 123552 1098240 1302540"),
        (
            "high",
            7,
            4824,
            "41584 224848 3473184 4047644 6180020 6461620 31433400 58627800 23294460",
        ),
        ("deuce-seven", 5, 7462, "36 624 3744 5112 9180 54912 123552 1098240 1303560"),
        ("ace-five", 5, 6175, "0 624 3744 0 0 54912 123552 1098240 1317888"),
    ],
)
def test_every_hand_is_counted(hand_type, size, different, totals):
    ranking, values = counted(hand_type, size)
    assert (len(values), by_kind(ranking, values)) == (different, list(map(int, totals.split())))


def test_56_lows_qualify_and_57_344_hands_make_them():
    values = counted("eight-low")[1]
    del values[0]
    assert (len(values), values.total()) == (56, 57_344)


def test_every_short_deck_hand_is_counted():
    ranking, rank = ranked_as("short-deck")
    values = Counter(map(rank, combinations(SHORT_DECK, 5)))
    assert by_kind(ranking, values) == [24, 288, 480, 1728, 6120, 16_128, 36_288, 193_536, 122_400]


def test_every_badugi_hand_is_counted():
    ranking, rank = ranked_as("badugi")
    values = Counter(map(rank, combinations(DECK, 4)))
    sizes = Counter()
    for value, count in values.items():
        sizes[len(ranking.ranks(value))] += count
    assert (len(values), sizes) == (1092, {4: 17_160, 3: 154_440, 2: 96_252, 1: 2873})


def test_every_hand_with_deuces_wild_is_counted():
    ranking, rank = ranked_as("high", DEUCES)
    totals = [672, 2552, 31_552, 12_672, 14_472, 62_232, 355_080, 95_040, 1_225_008, 799_680]
    assert by_kind(ranking, Counter(map(rank, combinations(DECK, 5)))) == totals


def test_seven_cards_are_ordered_as_treys_orders_them():
    rng, rank, theirs = Random(1), ranked_as("high")[1], treys.Evaluator().evaluate
    hands = [rng.sample(DECK, 7) for _ in range(3000)]
    pairs = {(rank(h), theirs([treys.Card.new(format_cards([c])) for c in h], [])) for h in hands}
    places = [place for _, place in sorted(pairs)]
    assert places == sorted(set(places), reverse=True)
    assert len(places) == len(dict(pairs))


def by_brute_force(five, wild):
    """Tries every card for every wild one. A flush needs five different ranks."""
    natural, best = [card for card in five if card not in wild], 0
    for stand_ins in combinations_with_replacement(DECK, 5 - len(natural)):
        cards = [*natural, *stand_ins]
        ranks = set(map(rank_of, cards))
        if len(ranks) == 1:
            best = max(best, len(POKER.kinds) << 21 | 0x11111 * min(ranks))
        else:
            best = max(best, rank_poker(cards))  # It counts no flush that has a pair in it.
    return best


@pytest.mark.parametrize("size", [5, 7])
def test_wild_hands_agree_with_brute_force(size):
    rng = Random(size)
    for _ in range(600 // size**2 * 10):
        wild = frozenset(rng.sample(DECK, 3))
        # Few ranks or few suits, so that the rare hands come up.
        pool = rng.choice([DECK, DECK[-20:], DECK[::2], DECK[:12] + DECK[-4:]])
        wilds = rng.choice([1, 1, 2, 2, 3] if size == 5 else [1, 1, 2])
        cards = [*sorted(wild)[:wilds], *rng.sample(sorted(set(pool) - wild), size - wilds)]
        best = max(by_brute_force(five, wild) for five in combinations(cards, 5))
        assert ranked_as("high", wild)[1](cards) == best, format_cards(cards)


@pytest.mark.parametrize("hand_type", ["short-deck", "ace-five", "eight-low", "badugi"])
def test_many_cards_are_worth_their_best_five(hand_type):
    rng, (ranking, rank) = Random(2), ranked_as(hand_type)
    for _ in range(500):
        pool = SHORT_DECK if hand_type == "short-deck" else rng.choice([DECK, DECK[:16]])
        cards = rng.sample(pool, rng.randint(6, 9))
        assert rank(cards) == max(map(rank, combinations(cards, ranking.size)))


@pytest.mark.parametrize(
    ("hand_type", "better", "worse", "why"),
    [
        ("short-deck", "6s7s8sJsQs", "AcAdAhKcKd", "flush, queen high beats aces full of kings"),
        ("short-deck", "Ac6d7h8s9c", "AcAdAhKcQd", "straight, nine high beats three aces"),
        ("ace-five", "Ac2c3c4c5c", "6d4c3c2cAc", "5-4-3-2-A low beats 6-4-3-2-A low"),
        ("ace-five", "AcAd5c4c3c", "2c2dAc3c4c", "pair of aces beats pair of twos"),
        ("deuce-seven", "KcQdJhTs8c", "Ac2d3h4s5c", "K-Q-J-10-8 low beats A-5-4-3-2 low"),
        ("deuce-seven", "2c2d3h4s5c", "2c3d4h5s6c", "pair of twos beats straight, six high"),
        ("badugi", "KcQdJhTs", "Ac2d3h4h", "K-Q-J-10 badugi beats three-card 3-2-A"),
    ],
)
def test_a_showdown_is_explained(hand_type, better, worse, why):
    ranking, rank = ranked_as(hand_type)
    values = rank(parse_cards(better)), rank(parse_cards(worse))
    assert values[0] > values[1]
    assert why_it_wins(ranking, *values) == why


def test_five_of_a_kind_is_best_and_a_wild_hand_ties_with_a_natural_one():
    ranking, rank = ranked_as("high", DEUCES)
    five, royal, wild_royal = (
        rank(parse_cards(c)) for c in ("3c3d3h3s2c", "AsKsQsJsTs", "AhKh2c2dTh")
    )
    assert five > royal == wild_royal
    assert (ranking.kind(five), name_hand(ranking, five)) == (Kind.FIVE_OF_A_KIND, "five threes")


def test_omaha_uses_exactly_two_held_cards():
    omaha = Scoring(*ranked_as("high"), use_held=2)
    held, board = parse_cards("AsKd8c8d"), parse_cards("QsJs9s4s2h")
    assert name_hand(omaha.ranking, omaha.value(held, board)) == "pair of eights"
    assert format_cards(omaha.best_cards(held, board)) == "8c8dQsJs9s"


@pytest.mark.parametrize("wild", [frozenset(), DEUCES])
@pytest.mark.parametrize(
    "hand_type", ["high", "short-deck", "eight-low", "ace-five", "deuce-seven", "badugi"]
)
def test_the_examples_for_the_help_page_come_best_first(hand_type, wild):
    deck, wild = (SHORT_DECK, frozenset()) if hand_type == "short-deck" else (DECK, wild)
    ranking, rank = ranked_as(hand_type, wild)
    hands = examples(Scoring(ranking, rank), deck, wild)
    values = [rank(cards) for cards in hands]
    assert values == sorted(set(values) - {0}, reverse=True)
    assert all(set(cards) <= set(deck) for cards in hands)
