"""Hand values in a player's words."""

from collections.abc import Collection, Sequence

from engine.cards import DECK, RANK_LABELS, SUIT_NAMES, Card, parse_cards, rank_of, suit_of
from engine.rankings import Kind, Ranking
from engine.scoring import Scoring

_ONE = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_MANY = tuple("sixes" if name == "six" else f"{name}s" for name in _ONE)

# Each is right for five cards, and for its first three or four in the games that rank so many.
_EXAMPLES = {
    Kind.FIVE_OF_A_KIND: "As Ah Ad Ac",
    Kind.STRAIGHT_FLUSH: "Jh Th 9h 8h 7h",
    Kind.QUADS: "9s 9h 9d 9c 4h",
    Kind.FULL_HOUSE: "Qs Qh Qd 6c 6h",
    Kind.FLUSH: "Kd Td 7d 4d 2d",
    Kind.STRAIGHT: "8c 7h 6s 5d 4c",
    Kind.TRIPS: "3s 3h 3c Kd 8s",
    Kind.TWO_PAIR: "Js Jd 5h 5c As",
    Kind.PAIR: "Ah Ac 9d 6s 2h",
    Kind.HIGH_CARD: "Ks Qd 8h 4c 3s",
}


_SHORT_DECK_EXAMPLES = {
    Kind.QUADS: "9s 9h 9d 9c 6h",
    Kind.FLUSH: "Kd Td 9d 7d 6d",
    Kind.STRAIGHT: "Tc 9h 8s 7d 6c",
    Kind.TRIPS: "7s 7h 7c Kd 8s",
    Kind.TWO_PAIR: "Js Jd 6h 6c As",
    Kind.PAIR: "Ah Ac 9d 7s 6h",
    Kind.HIGH_CARD: "Ks Qd 9h 8c 6s",
}


def examples(
    scoring: Scoring, deck: Sequence[Card] = DECK, wild: Collection[Card] = ()
) -> list[tuple[Card, ...]]:
    """A hand of each kind, the best first. Only five of a kind has a wild card in it."""
    ranking = scoring.ranking
    if ranking.examples:
        return list(map(parse_cards, ranking.examples))
    texts = _EXAMPLES if len(deck) == len(DECK) else _EXAMPLES | _SHORT_DECK_EXAMPLES
    natural = set(deck).difference(wild)

    def example(kind: Kind) -> tuple[Card, ...]:
        usual = parse_cards(texts[kind])[: ranking.size]
        extra = tuple(sorted(wild)[: 5 - len(usual)]) if kind is Kind.FIVE_OF_A_KIND else ()
        for shift in range(len(DECK)) if wild else ():
            cards = tuple([DECK[card - shift] for card in usual])
            if natural.issuperset(cards) and ranking.kind(scoring.rank(cards + extra)) is kind:
                return cards + extra
        return usual + extra

    return list(map(example, reversed(ranking.kinds)))


def name_card(card: Card) -> str:
    return f"{_ONE[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def spell_ranks(ranking: Ranking, value: int) -> str:
    """Such as "K-Q-10-4"."""
    return "-".join(RANK_LABELS[rank] for rank in ranking.ranks(value))


def name_hand(ranking: Ranking, value: int) -> str:
    """Such as "pair of eights" or "flush, king high"."""
    kind, ranks = ranking.kind(value), ranking.ranks(value)
    top, name = ranks[0], ranking.names[kind]
    match kind:
        case Kind.HIGH_CARD if ranking.low and len(ranks) < ranking.size:
            return f"{('one', 'two', 'three')[len(ranks) - 1]}-card {spell_ranks(ranking, value)}"
        case Kind.HIGH_CARD if ranking.low:
            return f"{spell_ranks(ranking, value)} {'badugi' if ranking.size == 4 else 'low'}"
        case Kind.FIVE_OF_A_KIND:
            return f"five {_MANY[top]}"
        case Kind.HIGH_CARD:
            return f"{_ONE[top]} high"
        case Kind.PAIR:
            return f"pair of {_MANY[top]}"
        case Kind.TWO_PAIR:
            return f"{_MANY[top]} and {_MANY[ranks[2]]}"
        case Kind.TRIPS:
            return f"three {_MANY[top]}" if name == kind.value else f"{name} of {_MANY[top]}"
        case Kind.QUADS:
            return f"four {_MANY[top]}"
        case Kind.FULL_HOUSE:
            return f"{_MANY[top]} full of {_MANY[ranks[3]]}"
        case Kind.STRAIGHT | Kind.STRAIGHT_FLUSH if ranking.spells_straights:
            return f"{name}, {spell_ranks(ranking, value)}"
        case _:
            return f"{name}, {_ONE[top]} high"


def a_hand(ranking: Ranking, value: int) -> str:
    """With "a" where the name begins with its kind, as in "a flush, king high"."""
    name, kind = name_hand(ranking, value), ranking.kind(value)
    return f"a {name}" if name.startswith(ranking.names[kind]) else name


def why_it_wins(ranking: Ranking, better: int, worse: int) -> str:
    """Such as "pair of aces beats king high", naming the kicker when that decides."""
    winner, loser = name_hand(ranking, better), name_hand(ranking, worse)
    if better == worse:
        return f"{winner} each"
    if winner != loser:
        plural = winner == a_hand(ranking, better) and ranking.kind(better) is not Kind.HIGH_CARD
        return f"{winner} {'beat' if plural else 'beats'} {loser}"
    pairs = zip(ranking.ranks(better), ranking.ranks(worse), strict=True)
    high, low = next(pair for pair in pairs if pair[0] != pair[1])
    return f"{winner} each, and the {_ONE[high]} beats the {_ONE[low]}"
