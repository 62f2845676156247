"""Computer players. Each decides from its own seat's view and nothing else."""

import random
from enum import Enum

from engine.actions import Call, Decision, Play
from engine.cards import KING, UNKNOWN
from engine.games.crazy4_bets import most_antes
from engine.needs import Choice, Topic
from engine.rankings import FOUR_CARD, Kind, best_discard, rank_without
from engine.views import View


class Level(Enum):
    CASUAL = "casual"
    STRONG = "strong"


def decide(view: View, level: Level, rng: random.Random) -> Decision:
    """One of the options of `view.need`, which must be a choice for the viewer."""
    need = view.need
    assert isinstance(need, Choice)
    cards = view.seats[need.seat].cards
    if need.topic is Topic.PLAY:
        discard = best_discard(cards)
        value = rank_without(cards, discard)
        if value < FOUR_CARD.value(Kind.HIGH_CARD, [KING, 10, 6, 2]):
            return need.options[0]
        plays = [each for each in need.options if type(each) is Play and each.discard == discard]
        return plays[: most_antes(value)][-1]
    if need.topic is Topic.BET and (UNKNOWN in cards or rng.random() < 0.6):
        return Call(need.seat)
    return rng.choice(need.options)
