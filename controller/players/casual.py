"""A friendly player, who goes by rules of thumb, likes to see a showdown and bluffs on a whim."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from controller.players.reading import known_cards, opponents, raises, raises_this_round
from engine.actions import Call, Change, Decision, Fold, Keep, Look, Push
from engine.cards import JACK, NINE, QUEEN, UNKNOWN, Card, rank_of, suit_of
from engine.needs import Choice, Topic
from engine.odds.brag import shares_beaten
from engine.rankings import BRAG, POKER, Kind, rank_brag, rank_face_up, rank_poker
from engine.rules import BragRules
from engine.views import View

STAYS_UNSEEN = 0.4
BLUFFS = 0.06
MOOD = 0.12  # How far its opinion of the same hand wanders.
BETS_FROM, CALLS_FROM = 0.68, 0.25


def decide(view: View, need: Choice, rng: Random) -> Decision:
    seat, cards = need.seat, view.seats[need.seat].cards
    if view.seats[seat].unseen:
        cheap = need.topic is Topic.BET and not view.round and not raises_this_round(view)
        return Call(seat) if cheap and rng.random() < STAYS_UNSEEN else Look(seat)
    if need.topic is Topic.BET:
        return _bet(view, need, rng)
    if need.topic is Topic.OFFER:
        assert view.offered
        return Keep(seat) if _likes(known_cards(view, seat), view.offered.card) else Push(seat)
    if UNKNOWN in cards:
        return Change(seat, ())
    return Change(seat, _draw(cards) if need.topic is Topic.DRAW else _exchange(cards))


def opinion(view: View, seat: int) -> float:
    """How good the hand looks as it stands, from 0 to 1."""
    cards = known_cards(view, seat)
    if isinstance(view.rules, BragRules):
        return shares_beaten()[rank_brag(cards)] ** (1 + view.round) if len(cards) == 3 else 0.5
    if len(cards) == 5 and rank_poker(cards) >= POKER.value(Kind.TWO_PAIR):
        return 0.95
    mine = rank_face_up(cards)
    beaten = any(rank_face_up(known_cards(view, other)) > mine for other in opponents(view, seat))
    kind, top = mine[0], max(mine[1:2], default=0)
    return min(0.95, 0.25 + 0.35 * kind + 0.02 * top - 0.2 * beaten)


def _bet(view: View, need: Choice, rng: Random) -> Decision:
    feeling = opinion(view, need.seat) + rng.uniform(-MOOD, MOOD)
    raised, bets = raises_this_round(view), raises(need)
    if bets and (feeling > BETS_FROM + 0.12 * raised or (not raised and rng.random() < BLUFFS)):
        return bets[0]
    at_risk = need.price / view.seats[need.seat].stack
    if need.price and feeling < CALLS_FROM + 0.06 * raised + 0.45 * at_risk:
        return Fold(need.seat)
    return Call(need.seat)


def _unpaired(cards: Sequence[Card]) -> list[int]:
    """Their positions, the lowest card first."""
    counts = Counter(map(rank_of, cards))
    return [cards.index(card) for card in sorted(cards) if counts[rank_of(card)] == 1]


def _draw(cards: Sequence[Card]) -> tuple[int, ...]:
    if rank_brag(cards) >= BRAG.value(Kind.FLUSH):
        return ()
    unpaired = _unpaired(cards)
    if len(unpaired) == 1:
        return tuple(unpaired)
    return tuple(sorted([at for at in unpaired if rank_of(cards[at]) < QUEEN]))


def _likes(cards: Sequence[Card], offered: Card) -> bool:
    pairs = rank_of(offered) in map(rank_of, cards)
    suited = all(suit_of(card) == suit_of(offered) for card in cards)
    return pairs or suited or rank_of(offered) >= (JACK if len(cards) > 2 else NINE)


def _exchange(cards: Sequence[Card]) -> tuple[int, ...]:
    if rank_poker(cards) >= POKER.value(Kind.STRAIGHT):
        return ()
    suit, count = Counter(map(suit_of, cards)).most_common(1)[0]
    if count == 4:
        return tuple([at for at, card in enumerate(cards) if suit_of(card) != suit])
    return tuple(_unpaired(cards)[:1])
