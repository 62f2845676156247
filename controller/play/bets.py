"""Crazy 4 bets as they are being placed. No money moves until the deal."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from controller.loop.room import Room
from controller.play.live_hand import LiveHand
from controller.preferences import prefer, preferences
from controller.store.entries import Player
from controller.store.ledger import CHIP
from display.scene import Sound
from engine.cards import ACE
from engine.games.crazy4_bets import QUALIFYING, most_antes, opening_wagers, settle, why_not_bet
from engine.rankings import FOUR_CARD, Kind
from engine.rules import Crazy4Rules, Setup, dollars
from engine.words import sentence

CHIPS = (5, 10, 25, 50, 100)


class Pointer(Enum):
    """Where a seat's own buttons point."""

    ANTE = "Ante"
    QUEENS_UP = "Queens Up"
    RACK = "Chip"


class Stake(NamedTuple):
    ante: int = 0
    queens_up: int = 0


class Bets:
    def __init__(self, room: Room, last: LiveHand | None) -> None:
        """The bets of the last hand stay down, so that Deal alone repeats them."""
        self._room = room
        self.rules = Crazy4Rules()
        self.players: Sequence[Player] = ()
        self.focus = 0  # The place whose spots are drawn large.
        self.touched_after = 0  # The hand whose result has made way for new bets.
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

    def credit(self, player: Player) -> int:
        return self._room.books.balance(player.account)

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
        """Until then a pointer would only puzzle someone who plays by touch."""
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

    def chip(self, place: int) -> int:
        """In dollars. In company each seat has its own, which starts as the preference."""
        usual = preferences(self._room.books).chip
        return self._chips.get(place, usual) if self.in_company else usual

    def choose_chip(self, place: int, chip: int) -> None:
        if self.in_company:
            self._chips[place] = chip
        else:
            prefer(self._room.books, chip=chip)

    def next_chip(self, player: Player) -> None:
        chip = self.chip(player.place)
        self.choose_chip(player.place, next((each for each in CHIPS if each > chip), CHIPS[0]))
        self._touch(player)

    def add(self, player: Player, spot: Pointer) -> None:
        """The Ante starts at its minimum, and a chip that would pass a limit stops at it."""
        rules, stake = self.rules, self.stake(player)
        chip = self.chip(player.place) * CHIP
        if spot is Pointer.ANTE:
            limit = rules.max_ante_cents
            raised = stake._replace(ante=min(limit, max(rules.min_ante_cents, stake.ante + chip)))
        else:
            limit = rules.max_queens_up_cents
            raised = stake._replace(queens_up=min(limit, stake.queens_up + chip))
        ante = raised.ante or rules.min_ante_cents
        if raised == stake:
            self._room.notices.refuse(f"{spot.value} takes {dollars(limit)} at most")
        elif reason := why_not_bet(rules, self.credit(player), ante, raised.queens_up):
            self._room.notices.refuse("Not enough credit", sentence(reason))
        else:
            self._stakes[player.account] = raised
            self._room.notices.sounds.add(Sound.BET)
        self._touch(player)

    def clear(self, player: Player, spot: Pointer) -> None:
        stake = self.stake(player)
        cleared = Stake(0, stake.queens_up) if spot is Pointer.ANTE else Stake(stake.ante)
        self._stakes[player.account] = cleared
        self._touch(player)

    def reset(self) -> None:
        """For when a stranger may come next."""
        self._stakes, self._pointers = {}, {}
        prefer(self._room.books, chip=CHIPS[0])

    def could_be_capped(self, player: Player) -> bool:
        """Whether any hand would win more at this player's bets than one round may pay."""
        stake = self.stake(player)
        return _could_be_capped(self.rules, stake) if stake.ante else False

    def awaited(self) -> list[Player]:
        """Those who could bet and have not. Nobody is dealt out by a neighbour's hurry."""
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
        self.focus, self.touched_after = player.place, self._room.books.last_hand


@lru_cache(maxsize=64)
def _could_be_capped(rules: Crazy4Rules, stake: Stake) -> bool:
    best_of_each_kind = [FOUR_CARD.value(kind, [ACE] * 4) for kind in FOUR_CARD.kinds]
    lesser_quads = FOUR_CARD.value(Kind.QUADS)
    return any(
        settle(
            rules, opening_wagers(*stake, most_antes(value) * stake.ante), value, QUALIFYING
        ).capped
        for value in (*best_of_each_kind, lesser_quads)
    )
