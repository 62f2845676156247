"""One module a game."""

from collections.abc import Iterable

from engine.actions import Action
from engine.games.brag import BragHand
from engine.games.crazy4 import Crazy4Hand
from engine.games.push import PushHand
from engine.play.hand import Hand
from engine.rules import Setup

HANDS: dict[str, type[Hand]] = {"brag": BragHand, "push": PushHand, "crazy4": Crazy4Hand}


def start_hand(setup: Setup, actions: Iterable[Action] = ()) -> Hand:
    hand = HANDS[setup.rules.game](setup)
    for action in actions:
        hand.apply(action)
    return hand
