"""Hands written as a line of actions, for tests that read like the rule that they check."""

import pytest

from engine.actions import IllegalError
from engine.games import start_hand
from engine.games.brag import BragRules
from engine.games.crazy4 import Crazy4Rules
from engine.games.push import PushRules
from engine.needs import Choice
from engine.play.hand import Hand
from engine.records.notation import format_action, parse_action
from engine.rules import Setup

BRAG_HANDS = ("AcAd2h", "KcKd3h", "QcQd4h", "JcJd5h")  # Each beats the next.
HOLE_CARDS = ("2c", "3c", "4c", "5c")


def play(hand: Hand, script: str) -> Hand:
    for text in script.split(","):
        if action := parse_action(text):
            hand.apply(action)
    return hand


def deal(cards) -> str:
    return "".join(f"d dh p{number} {each}," for number, each in enumerate(cards, 1))


def brag(stacks, script="", cards=BRAG_HANDS, **rules) -> Hand:
    hand = start_hand(Setup(BragRules(**rules), tuple(stacks)))
    return play(hand, deal(cards[: len(stacks)]) + script)


def push(stacks, script="", cards=HOLE_CARDS, **rules) -> Hand:
    return play(start_hand(Setup(PushRules(**rules), tuple(stacks))), deal(cards) + script)


def keeps(cards: str, seats=(1, 2, 3, 4)) -> str:
    """A round of Push Poker in which everyone keeps the card offered."""
    pairs = zip(seats, cards.split(), strict=True)
    return "".join(f"d dh p{seat} {card}, p{seat} keep," for seat, card in pairs)


def crazy4(cards, dealer, script="", ante=500, queens_up=0, credit=1_000_000, **rules) -> Hand:
    hand = start_hand(Setup(Crazy4Rules(**rules), (credit,), (ante,), (queens_up,)))
    return play(hand, f"d dh p1 {cards}, d db {dealer}, {script}")


def options(hand: Hand) -> str:
    assert isinstance(hand.need, Choice)
    return ", ".join(map(format_action, hand.need.options))


def pots(hand: Hand) -> list[tuple[int, tuple[int, ...]]]:
    return [(pot.amount, pot.claimants) for pot in hand.view().pots]


def refusal(hand: Hand, text: str) -> str:
    before = hand.view()
    with pytest.raises(IllegalError) as refused:
        play(hand, text)
    assert hand.view() == before
    return str(refused.value)
