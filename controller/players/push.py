"""How the computer plays Push Poker."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

from controller.players.betting import (
    casual_bet,
    known_cards,
    opponents,
    pot_within_reach,
    still_to_pay,
    strong_bet,
    unpaired,
)
from controller.players.general import Strategy
from controller.players.prospects import Prospects
from controller.store.entries import Level
from engine.actions import Change, Decision, Keep, Push
from engine.cards import DECK, JACK, NINE, Card, make_card, rank_of, suit_of
from engine.games.push import FACE_UP_ROUNDS, PushRules
from engine.needs import Choice, Topic
from engine.rankings import POKER, Kind, rank_face_up, rank_poker
from engine.views import View

EXCHANGE_WEIGHT = 0.7  # An opponent who can still change a card may improve.


def _decide(view: View, need: Choice, level: Level, rng: Random) -> Decision:
    return (_casual if level is Level.CASUAL else _strong)(view, need, rng)


def _casual(view: View, need: Choice, rng: Random) -> Decision:
    seat, cards = need.seat, known_cards(view, need.seat)
    if need.topic is Topic.BET:
        return casual_bet(view, need, opinion(view, seat), rng)
    if view.offered:
        return Keep(seat) if _likes(cards, view.offered.card) else Push(seat)
    return Change(seat, _casual_exchange(cards) if len(cards) == 5 else ())


def opinion(view: View, seat: int) -> float:
    cards = known_cards(view, seat)
    if len(cards) == 5 and rank_poker(cards) >= POKER.value(Kind.TWO_PAIR):
        return 0.95
    mine = rank_face_up(cards)
    beaten = any(rank_face_up(known_cards(view, other)) > mine for other in opponents(view, seat))
    kind, top = mine[0], max(mine[1:2], default=0)
    return min(0.95, 0.25 + 0.35 * kind + 0.02 * top - 0.2 * beaten)


def _likes(cards: Sequence[Card], offered: Card) -> bool:
    pairs = rank_of(offered) in map(rank_of, cards)
    suited = all(suit_of(card) == suit_of(offered) for card in cards)
    return pairs or suited or rank_of(offered) >= (JACK if len(cards) > 2 else NINE)


def _casual_exchange(cards: Sequence[Card]) -> tuple[int, ...]:
    if rank_poker(cards) >= POKER.value(Kind.STRAIGHT):
        return ()
    suit, count = Counter(map(suit_of, cards)).most_common(1)[0]
    if count == 4:
        return tuple([at for at, card in enumerate(cards) if suit_of(card) != suit])
    return tuple(unpaired(cards)[:1])


def _strong(view: View, need: Choice, rng: Random) -> Decision:
    head_start = EXCHANGE_WEIGHT * (view.round < FACE_UP_ROUNDS)
    prospects = Prospects(view, need.seat, rng, FACE_UP_ROUNDS, head_start=head_start)
    if need.topic is Topic.OFFER:
        return _answer_offer(view, need, prospects)
    if need.topic is Topic.EXCHANGE:
        return _exchange(view, need, prospects)
    singles = [(at,) for at in range(5)] if view.round + 1 == FACE_UP_ROUNDS else []
    chance = max([prospects.chance_after(change) for change in [(), *singles]])
    return strong_bet(view, need, chance, _bets_left(view)[1:], rng)


def _bets_left(view: View) -> list[int]:
    """The size of a bet in this round and in each one after it."""
    assert isinstance(view.rules, PushRules)
    return ([view.rules.small_bet] * 2 + [view.rules.big_bet] * 3)[view.round :]


def _prize(view: View, seat: int) -> float:
    """What a better chance is worth: the pot, and the bets of those who stay to the end."""
    stayers = 1 + min(2, len(opponents(view, seat)))
    return pot_within_reach(view, seat) + stayers * still_to_pay(view, seat, _bets_left(view))


def _answer_offer(view: View, need: Choice, prospects: Prospects) -> Decision:
    assert view.offered
    cards = tuple(known_cards(view, need.seat))
    # Both ways meet the same later cards, so that luck in the sample cancels out.
    run_outs = prospects.run_outs(5 - len(cards))
    pushing = prospects.chance([rank_poker(cards + more) for more in run_outs])
    cards += (view.offered.card,)
    keeping = prospects.chance([rank_poker(cards + more[1:]) for more in run_outs])
    gain = (pushing - keeping) * _prize(view, need.seat)
    return Push(need.seat) if gain > need.price * (1 - pushing) else Keep(need.seat)


def _exchange(view: View, need: Choice, prospects: Prospects) -> Decision:
    prize = _prize(view, need.seat)

    def worth(change: Decision) -> float:
        assert isinstance(change, Change)
        fee = need.price * len(change.positions)
        return prospects.chance_after(change.positions) * (prize + fee) - fee

    return max(need.options, key=worth)


@cache
def _rank_every_poker_hand() -> None:
    """The ranking works out each value when it first meets it, so this shows it them all."""
    for flush in combinations(DECK[::4], 5):
        rank_poker(flush)
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[-1]:
            rank_poker([make_card(rank, at % 4) for at, rank in enumerate(ranks)])


STRATEGY = Strategy(_decide, _rank_every_poker_hand)
