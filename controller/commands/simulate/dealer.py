"""Plays a hand to its end, dealing at random."""

from collections.abc import Callable
from random import Random

from engine.actions import Deal, Decision
from engine.cards import DECK
from engine.games import start_hand
from engine.needs import CardsNeeded, Choice
from engine.play.hand import Hand
from engine.rules import Setup


def play_out(setup: Setup, chance: Random, choose: Callable[[Hand, Choice], Decision]) -> Hand:
    """Cards are picked as they are needed: a whole shuffle takes a third as long as the hand."""
    hand, deck, random = start_hand(setup), list(DECK), chance.random
    while (need := hand.need) is not None:
        if type(need) is Choice:
            hand.apply(choose(hand, need))
            continue
        assert type(need) is CardsNeeded  # Every card is known, so no verdict is asked for.
        if need.reshuffle:
            deck = sorted(hand.dealt.recycled)
        cards = [deck.pop(int(random() * len(deck))) for _ in range(need.count)]
        hand.apply(Deal(need.seat, tuple(cards)))
    return hand
