"""Crazy 4 bets as they are being placed. No money moves until the deal."""

from bisect import bisect
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from msgspec.structs import replace

from controller.loop.runtime import Runtime
from controller.settings.house_rules import RACK_SIZE
from controller.store.entries import Player
from controller.store.ledger import CHIP
from controller.store.preferences import prefer, preferences
from controller.table.live_hand import LiveHand
from display.scene import Sound
from engine.cards import ACE
from engine.games.crazy4 import (
    QUALIFYING,
    Crazy4Rules,
    most_antes,
    opening_wagers,
    settle,
    why_not_bet,
)
from engine.rankings import FOUR_CARD, Kind
from engine.rules import Setup
from engine.views import Wagers
from engine.words import sentence

_CHIPS_IN_HUNDREDTHS = (1, 5, 10, 25, 50)
_WHOLE_CHIPS = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 5000, 25_000, 100_000, 500_000)


class Pointer(Enum):
    """What a seat's own buttons act on."""

    ANTE = "Ante"
    QUEENS_UP = "Queens Up"
    RACK = "Chip"


class Stake(NamedTuple):
    ante: int = 0
    queens_up: int = 0


class Bets:
    def __init__(self, runtime: Runtime, last: LiveHand | None, chips: Sequence[int] = ()) -> None:
        """The bets of the last hand stay down, so that Deal alone repeats them."""
        self._runtime, self._own_rack = runtime, chips
        self.rules = Crazy4Rules()
        self.players: Sequence[Player] = ()
        self.focus = 0  # The place whose spots are drawn large.
        self.touched_after = 0  # The number of the last hand when a bet was last changed.
        self._pointers: dict[int, Pointer] = {}
        self._chips: dict[int, int] = {}
        self._stakes: dict[str, Stake] = {}
        if last:
            setup = last.start.setup
            stakes = map(Stake, setup.antes, setup.queens_up)
            self._stakes = dict(zip([each.account for each in last.players], stakes, strict=False))

    def seat(self, rules: Crazy4Rules, players: Sequence[Player]) -> None:
        self.rules, self.players = rules, players
        people = [player for player in players if not player.computer] or players
        if people and self.focus not in [player.place for player in people]:
            self.focus = people[0].place

    @property
    def places(self) -> list[int]:
        return [player.place for player in self.players]

    def credit(self, player: Player) -> int:
        return self._runtime.books.balance(player.account)

    def can_afford(self, player: Player) -> bool:
        return not why_not_bet(self.rules, self.credit(player), self.rules.min_ante_cents, 0)

    def stake(self, player: Player) -> Stake:
        """A bet that the limits or the credit no longer allow is off the table."""
        least = self.rules.min_ante_cents
        stake = Stake(least) if player.computer else self._stakes.get(player.account, Stake())
        wrong = why_not_bet(self.rules, self.credit(player), stake.ante or least, stake.queens_up)
        return Stake() if wrong else stake

    def pointer(self, player: Player) -> Pointer:
        return self._pointers.get(player.place, Pointer.ANTE)

    def has_pointed(self, player: Player) -> bool:
        """Whether the seat's buttons have moved the pointer. Until they have, it is not drawn."""
        return player.place in self._pointers

    def point_at_next(self, player: Player) -> None:
        order = list(Pointer)
        self._pointers[player.place] = order[(order.index(self.pointer(player)) + 1) % len(order)]
        self._touch(player)

    def show(self, player: Player) -> None:
        self.focus = player.place

    @property
    def in_company(self) -> bool:
        return len([player for player in self.players if not player.computer]) > 1

    @property
    def rack(self) -> Sequence[int]:
        """The chips to bet with: those of the settings, or some that fit the limits."""
        return self._own_rack or _fitting_chips(self.rules)

    def chip(self, place: int) -> int:
        """The chip that a seat bets with. With several people, each seat chooses its own."""
        usual = round(preferences(self._runtime.books).chip * self.rules.currency.unit)
        chip = self._chips.get(place, usual) if self.in_company else usual
        return chip if chip in self.rack else self.rack[0]

    def choose_chip(self, place: int, chip: int) -> None:
        if self.in_company:
            self._chips[place] = chip
        else:
            prefer(self._runtime.books, chip=chip / self.rules.currency.unit)

    def next_chip(self, player: Player) -> None:
        rack = self.rack
        self.choose_chip(player.place, rack[(rack.index(self.chip(player.place)) + 1) % len(rack)])
        self._touch(player)

    def add(self, player: Player, spot: Pointer) -> None:
        """The Ante starts at its minimum, and a chip that would pass a limit stops at it."""
        rules, stake = self.rules, self.stake(player)
        chip = self.chip(player.place)
        if spot is Pointer.ANTE:
            limit = rules.max_ante_cents
            raised = stake._replace(ante=min(limit, max(rules.min_ante_cents, stake.ante + chip)))
        else:
            limit = rules.max_queens_up_cents
            raised = stake._replace(queens_up=min(limit, stake.queens_up + chip))
        ante = raised.ante or rules.min_ante_cents
        if raised == stake:
            most = rules.currency.write(limit)
            self._runtime.notices.refuse(f"{spot.value} takes {most} at most")
        elif reason := why_not_bet(rules, self.credit(player), ante, raised.queens_up):
            self._runtime.notices.refuse("Not enough credit", sentence(reason))
        else:
            self._stakes[player.account] = raised
            self._runtime.notices.sounds.add(Sound.BET)
        self._touch(player)

    def clear(self, player: Player, spot: Pointer) -> None:
        stake = self.stake(player)
        cleared = Stake(0, stake.queens_up) if spot is Pointer.ANTE else Stake(stake.ante)
        self._stakes[player.account] = cleared
        self._touch(player)

    def reset(self) -> None:
        """Forget the bets and the chosen chip, because a different player may come next."""
        self._stakes, self._pointers = {}, {}
        prefer(self._runtime.books, chip=0)

    def could_be_capped(self, player: Player) -> bool:
        """Whether any hand would win more at this player's bets than one round may pay."""
        stake = self.stake(player)
        return bool(stake.ante) and any(won.capped for won in best_wins(self.rules, stake))

    def awaited(self) -> list[Player]:
        """The players who can afford a bet and have not placed one. The deal waits for them."""
        return [
            each for each in self.players if self.can_afford(each) and not self.stake(each).ante
        ]

    def ready(self) -> tuple[Setup, list[Player]] | None:
        players = [player for player in self.players if self.stake(player).ante]
        if self.awaited() or not players:
            return None
        antes, queens_up = zip(*map(self.stake, players), strict=True)
        return Setup(self.rules, tuple(map(self.credit, players)), antes, queens_up), players

    def _touch(self, player: Player) -> None:
        self.focus, self.touched_after = player.place, self._runtime.books.last_hand


@lru_cache(maxsize=16)
def _fitting_chips(rules: Crazy4Rules) -> tuple[int, ...]:
    """The rack starts at the largest chip that divides the smallest Ante and fits a side bet."""
    unit = rules.currency.unit
    parts = [unit * each // 100 for each in _CHIPS_IN_HUNDREDTHS if unit >= 100]
    usual = sorted({1, *parts, *[unit * each for each in _WHOLE_CHIPS]})
    side_bet = rules.max_queens_up_cents or rules.min_ante_cents
    least = max(c for c in usual if rules.min_ante_cents % c == 0 and c <= side_bet)
    fitting = [chip for chip in usual if least <= chip <= rules.max_ante_cents]
    return tuple(fitting[:RACK_SIZE])


@lru_cache(maxsize=64)
def best_wins(rules: Crazy4Rules, stake: Stake) -> tuple[Wagers, ...]:
    """What these bets win at most with each kind of hand. Four aces come last."""
    best_of_each_kind = [FOUR_CARD.value(kind, [ACE] * 4) for kind in FOUR_CARD.kinds]
    lesser_quads = FOUR_CARD.value(Kind.QUADS)
    return tuple(
        settle(rules, opening_wagers(*stake, most_antes(value) * stake.ante), value, QUALIFYING)
        for value in (lesser_quads, *best_of_each_kind)
    )


def bank_needed(rules: Crazy4Rules, players: int, stake: Stake) -> int:
    """The most that one round can cost the bank. Only one player can hold four aces."""
    gains = [won.gain for won in best_wins(rules, stake)]
    return max(gains) + (players - 1) * max(gains[:-1])


@lru_cache(maxsize=16)
def limited_to_bank(rules: Crazy4Rules, players: int, bank: int) -> Crazy4Rules:
    """The rules with both limits lowered until the bank can pay every win in full.

    A bank that cannot even cover the smallest Ante gets that, with no side bet.
    """
    step = gcd(rules.min_ante_cents, CHIP)

    def largest(limit: int) -> Stake:
        ante = min(max(limit, rules.min_ante_cents), rules.max_ante_cents)
        return Stake(ante, min(limit, rules.max_queens_up_cents))

    limits = range(0, max(rules.max_ante_cents, rules.max_queens_up_cents) + step, step)
    covered = bisect(limits, bank, key=lambda limit: bank_needed(rules, players, largest(limit)))
    ante, queens_up = largest(limits[max(0, covered - 1)])
    return replace(rules, max_ante_cents=ante, max_queens_up_cents=queens_up)
