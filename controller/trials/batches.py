"""Plays many hands on every core.

A batch draws from a stream of its own, so the result for a seed does not depend on which process
plays it.
"""

import signal
from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from typing import Any, NamedTuple

from controller.players import Level, decide
from controller.shuffle import generator
from controller.trials.dealer import play_out
from controller.trials.tally import Tally
from engine.actions import Decision
from engine.needs import Choice
from engine.play.hand import Hand
from engine.records.hand_file import hand_table
from engine.rules import Setup

BATCH_HANDS = 100


class Plan(NamedTuple):
    """Every hand starts from the same set-up, and the players move one seat on after each."""

    setup: Setup
    levels: tuple[Level, ...]
    hands: int
    seed: int
    keep_hands: bool = False

    @property
    def names(self) -> list[str]:
        return [f"Player {number}" for number in range(1, len(self.levels) + 1)]


class Batch(NamedTuple):
    tallies: list[Tally]  # One for each player.
    tables: list[tuple[str, dict[str, Any]]]


def play_batch(plan: Plan, first: int) -> Batch:
    cards, whims = generator(plan.seed, f"cards {first}"), generator(plan.seed, f"play {first}")
    count, names = len(plan.levels), plan.names
    batch = Batch([Tally() for _ in plan.levels], [])

    def choose(hand: Hand, need: Choice) -> Decision:
        return decide(hand.view(need.seat), plan.levels[seated[need.seat]], whims)

    for number in range(first, min(first + BATCH_HANDS, plan.hands)):
        seated = [(seat + number) % count for seat in range(count)]
        hand = play_out(plan.setup, cards, choose)
        for player, before, after in zip(seated, plan.setup.stacks, hand.stacks, strict=True):
            batch.tallies[player].add(after - before)
        if plan.keep_hands:
            table = hand_table(hand, [names[player] for player in seated], all_cards=True)
            batch.tables.append((str(number + 1), table))
    return batch


def play_batches(plan: Plan, jobs: int) -> Iterator[Batch]:
    """The batches come in order, whichever process finishes first."""
    play, firsts = partial(play_batch, plan), range(0, plan.hands, BATCH_HANDS)
    jobs = len(firsts[:jobs])
    if jobs <= 1:
        yield from map(play, firsts)
        return
    # Forking is unsafe beside the progress bar's thread. Ctrl-C is left to this process.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, firsts)
