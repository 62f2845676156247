"""Rebuilds a hand from its journal entries. Play, recovery and the audit all use this."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from controller.store.entries import Acted, Entry, HandStarted, Mended, Undone
from controller.store.ledger import POT, Transfer, move
from engine.actions import Action, Deal, Discard, Play, Show
from engine.cards import Card, parse_cards
from engine.games import start_hand
from engine.records.hand_file import all_actions
from engine.records.notation import format_action, parse_action


class HandLog:
    def __init__(self, number: int, start: HandStarted) -> None:
        self.number = number
        self.start = start
        self.hand = start_hand(start.setup)
        self.entries: list[Entry] = [start]
        self._moved: dict[tuple[str, str], int] = {}
        self._money: tuple[int, ...] = ()

    def add(self, entry: Entry) -> None:
        """An illegal entry raises IllegalError and changes nothing. Card notes are only kept."""
        match entry:
            case Acted(text) if action := parse_action(text):
                self.hand.apply(action)
            case Undone(count):
                self._restart(all_actions(self.hand)[:-count])
            case Mended(wrong, right):
                swap = dict(zip(parse_cards(wrong), parse_cards(right), strict=True))
                self._restart([_swapped(action, swap) for action in all_actions(self.hand)])
        self.entries.append(entry)

    def act(self, action: Action) -> Acted:
        self.hand.apply(action)
        entry = Acted(format_action(self.hand.written()))
        self.entries.append(entry)
        return entry

    def take_transfers(self) -> list[Transfer]:
        """What has moved since the last call. An undo or a misdeal comes out as a reversal."""
        hand = self.hand
        if (money := (*hand.stacks, *hand.won, hand.need is None)) == self._money:
            return []  # Most entries are cards and checks.
        self._money, flows, transfers = money, self._flows(), []
        for (source, target), amount in flows.items():
            if amount != (before := self._moved.get((source, target), 0)):
                transfers += move(source, target, amount - before)
        self._moved = flows
        return transfers

    def result(self) -> tuple[str, str] | tuple[None, None]:
        if self.hand.need:
            return None, None
        actions = "\n".join(map(format_action, all_actions(self.hand)))
        return actions, msgspec.json.encode(self.hand.stacks).decode()

    def _flows(self) -> dict[tuple[str, str], int]:
        """All that the hand has moved so far. The house collects every stake, and then pays."""
        hand = self.hand
        scale, payer = hand.game.unit, self.start.house if hand.game.banked else POT
        accounts = [player.account for player in self.start.players]
        flows = {(account, POT): hand.paid(seat) * scale for seat, account in enumerate(accounts)}
        if payer != POT:
            flows[POT, payer] = 0 if hand.need else sum(flows.values())
        for seat, account in enumerate(accounts):
            flows[payer, account] = hand.won[seat] * scale
        return flows

    def _restart(self, actions: Sequence[Action]) -> None:
        self.hand = start_hand(self.start.setup, actions)


def _swapped(action: Action, swap: dict[Card, Card]) -> Action:
    if isinstance(action, Deal | Discard | Show):
        return replace(action, cards=tuple([swap.get(card, card) for card in action.cards]))
    if isinstance(action, Play):
        return replace(action, discard=swap.get(action.discard, action.discard))
    return action
