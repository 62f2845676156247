"""Hand values in a player's words."""

from engine.cards import RANK_LABELS, SUIT_NAMES, Card, rank_of, suit_of
from engine.rankings import Kind, Ranking

_ONE = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_MANY = tuple("sixes" if name == "six" else f"{name}s" for name in _ONE)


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
