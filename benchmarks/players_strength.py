"""The strong player against fixed styles, on duplicate deals.

    python -m benchmarks.players_strength [--hands N] [--seed N] [--table brag:2] [--against tight]

Each deck is played once with the strong player in each seat and the style in all the others. Those
hands make one sample, so that the luck of the cards and of the seats cancels out.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from random import Random

from controller.commands.simulate.batches import play_out
from controller.players import brag, decide, prepare, push
from controller.players.betting import raises
from controller.store.entries import Level
from engine.actions import Call, Decision, Fold
from engine.games import read_rules
from engine.needs import Choice, Topic
from engine.play.hand import Hand
from engine.rules import Setup
from engine.views import View

Style = Callable[[View, Choice, Random], Decision]
STACK = 1000
Z_99 = statistics.NormalDist().inv_cdf(0.995)


def casual(view: View, need: Choice, rng: Random) -> Decision:
    return decide(view, Level.CASUAL, rng)


def betting(bet: Style) -> Style:
    """A style that differs only in its betting. It draws and pushes as the casual level does."""
    return lambda view, need, rng: (bet if need.topic is Topic.BET else casual)(view, need, rng)


def tight(view: View, need: Choice, rng: Random) -> Decision:
    opinion = {"brag": brag, "push": push}[view.rules.game].opinion(view, need.seat)
    if opinion > 0.74 and raises(need):
        return raises(need)[0]
    return Fold(need.seat) if need.price and opinion < 0.55 else Call(need.seat)


STYLES: dict[str, Style] = {
    "call": betting(lambda view, need, rng: Call(need.seat)),
    "raise": betting(lambda view, need, rng: (raises(need) or [Call(need.seat)])[0]),
    "all-in": betting(lambda view, need, rng: (raises(need) or [Call(need.seat)])[-1]),
    "random": lambda view, need, rng: rng.choice(need.options),
    "tight": betting(tight),
    "casual": casual,
}


class Match:
    def __init__(self, setup: Setup, style: Style, seed: int) -> None:
        self.setup, self.style, self.seed = setup, style, seed
        self.rng = Random(seed)
        self.thinking: list[float] = []

    def duplicate(self, deck: int) -> float:
        """The strong player's mean gain over every seat."""
        return statistics.mean(self._gain(deck, seat) for seat in range(len(self.setup.stacks)))

    def _gain(self, deck: int, strong_seat: int) -> int:
        def choose(hand: Hand, need: Choice) -> Decision:
            view = hand.view(need.seat)
            if need.seat != strong_seat:
                return self.style(view, need, self.rng)
            start = time.thread_time()
            decision = decide(view, Level.STRONG, self.rng)
            self.thinking.append(time.thread_time() - start)
            return decision

        hand = play_out(self.setup, Random(f"{self.seed} {deck}"), choose)
        return hand.stacks[strong_seat] - STACK


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2400, help="for each table and style")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    parser.add_argument("--table", action="append", help="such as push:6")
    parser.add_argument("--against", action="append", choices=STYLES)
    asked = parser.parse_args()
    print(f"Seed {asked.seed}. Chips a hand with a 99% interval, and CPU time a decision.")
    for table in asked.table or ["brag:2", "brag:4", "brag:8", "push:4", "push:6", "push:9"]:
        game, players = table.split(":")
        setup = Setup(read_rules(game, {}), (STACK,) * int(players))
        prepare(setup.rules)
        for name in asked.against or [
            name for name in STYLES if (game, name) != ("push", "all-in")
        ]:
            match = Match(setup, STYLES[name], asked.seed)
            gains = [match.duplicate(deck) for deck in range(asked.hands // int(players))]
            margin = Z_99 * statistics.stdev(gains) / len(gains) ** 0.5
            mean_ms, most_ms = 1000 * statistics.mean(match.thinking), 1000 * max(match.thinking)
            print(
                f"{table:8}{name:8}{statistics.mean(gains):+8.1f} ± {margin:<6.1f}"
                f"mean {mean_ms:.1f} ms, longest {most_ms:.1f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
