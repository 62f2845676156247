"""Seeded random descriptions, and random hands of them, with short stacks and unread cards."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from engine.actions import Action, Award, Deal, Fold, Open, Raise, Show, Showdown, Void
from engine.cards import UNKNOWN
from engine.games import start_hand
from engine.games.cardroom import DESCRIPTIONS, read_description
from engine.needs import CardsNeeded, Choice, OpenerNeeded
from engine.rules import Setup

STEPS = ["1 down", "2 down", "1 up", "2 up", "1 board", "3 board", "draw 2", "draw 4", "discard 1"]
HANDS = ["high", "high", "short-deck", "eight-low", "ace-five", "deuce-seven", "badugi"]


def random_rules(rng: Random):
    while True:
        big_blind = rng.randint(1, 25)
        table = {
            "betting": rng.choice(["fixed-limit", "pot-limit", "no-limit"]),
            "small_blind": rng.randint(0, big_blind),
            "big_blind": big_blind,
            "straddle": rng.choice([0, 0, 2 * big_blind]),
            "ante": rng.choice([0, 3, 12]),
            "big_blind_ante": rng.random() < 0.3,
            "bring_in": rng.randint(1, 10),
            "small_bet": rng.randint(11, 25),
            "big_bet": rng.randint(1, 45),
        }
        if rng.random() < 0.3:
            return read_description(rng.choice(list(DESCRIPTIONS)), table)
        first = rng.choice(
            ["2 down", "4 down", "5 down", "2 down, 1 up", "1 up", "3 down, 1 board"]
        )
        later = [
            ", ".join(rng.sample(STEPS, rng.choice([1, 1, 2]))) for _ in range(rng.randint(0, 4))
        ]
        table |= {
            "forced": rng.choice(["blinds", "antes", "bring-in", "button-blind"]),
            "streets": [first, *later],
            "hands": rng.sample(HANDS, rng.choice([1, 1, 2])),
            "wild": rng.choice([[], [], ["2"], ["Kh", "7"]]),
        }
        with suppress(ValueError):
            return read_description("house", table | rng.choice([{}, {}, {"use_held": 2}]))


def random_stacks(rules, rng: Random, least: int = 1) -> tuple[int, ...]:
    players = rules.players[-1] if rng.random() < 0.3 else rng.choice(rules.players)
    depths = rng.choice([(15, 60, 300), (60, 300), (5000,)])
    return tuple(least + rng.randrange(rng.choice(depths)) for _ in range(players))


class RandomDeal:
    """Keeps the true cards, as a real deck would, whatever the engine has been told."""

    def __init__(self, seed, setup: Setup | None = None) -> None:
        self.rng = rng = Random(seed)
        self.unread = 0 if setup else rng.choice([0, 0, 0, 0.2, 1])
        self.misdeals = 0 if setup else 0.001
        if not setup:
            rules = random_rules(rng)
            setup = Setup(rules, random_stacks(rules, rng))
        self.hand = start_hand(setup)
        self.deck = rng.sample(self.hand.game.deck, len(self.hand.game.deck))
        self.true_cards = []  # By serial.
        self.folding = rng.choice([0, 0, 0.2, 1])
        self.raising = rng.choice([0, 0.1, 0.5])

    def __iter__(self) -> Iterator[Action]:
        """Yields each action before it is applied."""
        hand = self.hand
        while hand.need:
            action = Void() if self.rng.random() < self.misdeals else self._next_action()
            yield action
            hand.apply(action)
        for seat in hand.seats:
            if hand.may_show(seat) and self.rng.random() < 0.2:
                yield (action := Show(seat, self.truly(hand.held[seat])))
                hand.apply(action)

    def finish(self):
        for _ in self:
            pass
        return self.hand

    def truly(self, cards) -> tuple:
        return tuple(self.true_cards[held.serial] for held in cards)

    def in_play(self) -> list:
        hand = self.hand
        return [
            c
            for pile in [*map(hand.held.__getitem__, hand.live_seats()), hand.board]
            for c in self.truly(pile)
        ]

    def _next_action(self) -> Action:
        need, rng = self.hand.need, self.rng
        if isinstance(need, CardsNeeded):
            return self._deal(need)
        if isinstance(need, Choice):
            leaning = {Fold: self.folding, Raise: self.raising}
            weights = [leaning.get(type(option), 1) for option in need.options]
            option = rng.choices(need.options, weights)[0]
            sized = type(option) is Raise and rng.random() < 0.5
            return Raise(need.seat, rng.randint(need.least, need.most)) if sized else option
        if isinstance(need, OpenerNeeded):
            ends = need.may_end and rng.random() < 0.3
            return Showdown() if ends else Open(rng.choice(need.seats))
        if need.seat is None or rng.random() < 0.1:
            high, low = (
                rng.sample(need.claimants, rng.randint(1, len(need.claimants))) for _ in "hl"
            )
            return Award(tuple(high), tuple(low) if need.halves and rng.random() < 0.5 else ())
        return Show(need.seat, self.truly(self.hand.held[need.seat]) if rng.random() < 0.7 else ())

    def _deal(self, need: CardsNeeded) -> Deal:
        hand = self.hand
        assert need.reshuffle == (not self.deck)
        if need.reshuffle:
            kept_out = {*self.in_play(), *self._arriving(), *self._own_discards(need.seat)}
            self.deck = [card for card in hand.game.deck if card not in kept_out]
            self.rng.shuffle(self.deck)
        assert hand.dealt.left == len(self.deck)
        cards = [self.deck.pop() for _ in range(need.count)]
        self.true_cards += cards
        return Deal(
            need.seat, tuple(UNKNOWN if self.rng.random() < self.unread else c for c in cards)
        )

    def _arriving(self) -> list:
        """The last cards of the deck, while they wait for the rest of their deal."""
        hand = self.hand
        placed = {held.serial for pile in (*hand.held, *hand.discards, hand.board) for held in pile}
        return [card for serial, card in enumerate(self.true_cards) if serial not in placed]

    def _own_discards(self, seat: int) -> tuple:
        """Those of the draw that this deal answers, if it answers one."""
        hand = self.hand
        own = [at for at in hand.thrown if hand.actions[at].seat == seat]
        if not own:
            return ()
        since = sum(
            len(a.cards) for a in hand.actions[own[-1] :] if type(a) is Deal and a.seat == seat
        )
        move = [m for m in hand.moves if m.decision == hand.actions[own[-1]]][-1]
        thrown = hand.thrown[own[-1]]
        return self.truly(thrown) if move.replaced and since < len(thrown) else ()
