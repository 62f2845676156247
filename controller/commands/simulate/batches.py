"""Plays many hands on every core.

Each batch has its own stream of random numbers, so the result for a seed does not depend on which
process plays it.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from controller.commands.hand_files import hand_text
from controller.commands.simulate.tally import Tally
from controller.players import decide
from controller.store.entries import Level
from controller.system.processes import on_every_core
from controller.table.shuffle import generator
from engine.actions import Deal, Decision
from engine.cards import DECK
from engine.games import start_hand
from engine.needs import CardsNeeded, Choice
from engine.play.hand import Hand
from engine.records.hand_file import hand_table
from engine.rules import Setup

BATCH_HANDS = 100


class Experiment(NamedTuple):
    """Every hand starts from the same set-up, and the players move one seat on after each."""

    setup: Setup
    levels: tuple[Level, ...]
    hands: int
    seed: int
    keep_hands: bool = False

    @property
    def names(self) -> list[str]:
        return [f"Player {number}" for number in range(1, len(self.levels) + 1)]


class Played(NamedTuple):
    tallies: list[Tally]  # One for each player.
    texts: list[str]  # The hands as a file holds them, if the plan keeps them.


def play_batch(plan: Experiment, first: int) -> Played:
    cards, choices = generator(plan.seed, f"cards {first}"), generator(plan.seed, f"play {first}")
    count, names = len(plan.levels), plan.names
    batch = Played([Tally() for _ in plan.levels], [])

    def choose(hand: Hand, need: Choice) -> Decision:
        return decide(hand.view(need.seat), plan.levels[seated[need.seat]], choices)

    for number in range(first, min(first + BATCH_HANDS, plan.hands)):
        seated = [(seat + number) % count for seat in range(count)]
        hand = play_out(plan.setup, cards, choose)
        for player, before, after in zip(seated, plan.setup.stacks, hand.stacks, strict=True):
            batch.tallies[player].add(after - before)
        if plan.keep_hands:
            table = hand_table(hand, [names[player] for player in seated], all_cards=True)
            batch.texts.append(hand_text(str(number + 1), table))
    return batch


def play_batches(plan: Experiment, jobs: int | None) -> Iterator[Played]:
    """The batches come in order, whichever process finishes first."""
    firsts = range(0, plan.hands, BATCH_HANDS)
    return on_every_core(partial(play_batch, plan), firsts, batch=1, cores=jobs)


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
