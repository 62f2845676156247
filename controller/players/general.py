"""What a game's strategy provides, and the strategy for any game for a pot that has none."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from controller.players.betting import casual_bet, opponents, strong_bet
from controller.players.prospects import Prospects
from controller.store.entries import Level
from engine.actions import Change, Decision, Look
from engine.cards import Card
from engine.needs import Choice, Topic
from engine.views import View


class Strategy(NamedTuple):
    decide: Callable[[View, Choice, Level, Random], Decision]
    prepare: Callable[[], object] = lambda: None
    # It is given the words for each card, and the positions that the player has marked.
    hint: Callable[[View, Choice, dict[Card, str], tuple[int, ...]], str] = lambda *_: ""


def _decide(view: View, need: Choice, level: Level, rng: Random) -> Decision:
    """Bets and draws by its chance to win, which it finds by dealing out the hands at random."""
    if view.seats[need.seat].unseen:
        return Look(need.seat)
    changes = [option for option in need.options if isinstance(option, Change)]
    if not changes and need.topic is not Topic.BET:
        return need.options[0]
    prospects = Prospects(view, need.seat, rng, view.round)
    if changes:
        return max(changes, key=lambda change: prospects.chance_after(change.positions))
    chance = prospects.chance_after(())
    if level is Level.CASUAL:
        return casual_bet(view, need, chance ** (1 / len(opponents(view, need.seat))), rng)
    return strong_bet(view, need, chance, (), rng)


STRATEGY = Strategy(_decide)
