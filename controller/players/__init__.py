"""Computer players. Each decides from its own seat's view and nothing else."""

import random
from enum import Enum
from functools import cache
from itertools import combinations, combinations_with_replacement

from controller.players import casual, crazy4, strong
from engine.actions import Decision
from engine.cards import DECK, make_card
from engine.needs import Choice, Topic
from engine.odds.brag import best_draw, chances
from engine.rankings import rank_poker
from engine.rules import BragRules, Crazy4Rules, Rules
from engine.views import View


class Level(Enum):
    CASUAL = "casual"
    STRONG = "strong"


def decide(view: View, level: Level, rng: random.Random) -> Decision:
    """One of the options of `view.need`, which must be a choice for the viewer."""
    need = view.need
    assert isinstance(need, Choice)
    if need.topic is Topic.PLAY:
        return crazy4.decide(view, need)
    style = strong.decide if level is Level.STRONG else casual.decide
    return style(view, need, rng)


def prepare(rules: Rules) -> None:
    """Fills the tables that a game's first decision or hint would otherwise wait for."""
    if isinstance(rules, Crazy4Rules):
        crazy4.chart()
    elif isinstance(rules, BragRules):
        chances(DECK[:3], (0, 1, 2))
        best_draw(DECK[:3], 1)
    else:
        _rank_every_poker_hand()


@cache
def _rank_every_poker_hand() -> None:
    """One hand for each value, which the ranking then remembers."""
    for flush in combinations(DECK[::4], 5):
        rank_poker(flush)
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[-1]:
            rank_poker([make_card(rank, at % 4) for at, rank in enumerate(ranks)])
