"""One table of a hand file: refereeing it, and writing a hand as one."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from engine.actions import Action, Deal, Discard, IllegalError
from engine.cards import UNKNOWN
from engine.games import GAMES, start_hand
from engine.play.hand import Hand, hide
from engine.play.legality import awaited
from engine.records.checked import BadValueError, convert, show
from engine.records.notation import format_action, parse_action
from engine.rules import Amount, AmountOrZero, Setup


class HandTable(msgspec.Struct, frozen=True):
    game: str
    starting_stacks: tuple[Amount, ...]
    actions: tuple[str, ...]
    rules: dict[str, Any] = {}
    antes: tuple[AmountOrZero, ...] = ()
    queens_up: tuple[AmountOrZero, ...] = ()
    finishing_stacks: tuple[int, ...] | None = None
    players: tuple[str, ...] = ()
    time: Any = None

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            names = " or ".join([f'"{name}"' for name in GAMES])
            raise ValueError(f"game = {show(self.game)} is not allowed: it must be {names}")
        if not GAMES[self.game].banked and (self.antes or self.queens_up):
            raise ValueError("antes and queens_up are for Crazy 4 only")
        if self.players and len(self.players) != len(self.starting_stacks):
            raise ValueError("players needs one name for each starting stack")


class Refereed(msgspec.Struct, frozen=True):
    hand: Hand | None  # Played as far as it was legal.
    players: tuple[str, ...] = ()
    error: str = ""
    action: int | None = None  # Where it went wrong, from 1; 0 is the set-up.


def referee(table: object) -> Refereed:
    try:
        if not isinstance(table, Mapping):
            raise BadValueError("a hand must be a table: put a line such as [1] above its keys")
        keys = {key: table[key] for key in table if not key.startswith("_")}
        if isinstance(keys.get("game"), str):
            keys["game"] = keys["game"].strip().lower()
        read = convert(keys, HandTable)
        rules: Any = convert(read.rules, type(GAMES[read.game].rules), "rules")
        hand = start_hand(Setup(rules, read.starting_stacks, read.antes, read.queens_up))
    except (BadValueError, IllegalError) as error:
        return Refereed(None, error=str(error), action=0)
    for number, text in enumerate(read.actions, 1):
        try:
            if action := parse_action(text):
                hand.apply(action)
        except IllegalError as error:
            return Refereed(hand, read.players, str(error), number)
    if hand.need:
        unfinished = f"the hand is unfinished: {awaited(hand.need)}"
        return Refereed(hand, read.players, unfinished, len(read.actions) + 1)
    if read.finishing_stacks not in (None, tuple(hand.stacks)):
        differs = f"the file gives finishing_stacks as {list(read.finishing_stacks or ())}"
        return Refereed(hand, read.players, f"{differs}, but the hand ends with {hand.stacks}")
    return Refereed(hand, read.players)


def hand_table(
    hand: Hand, players: Sequence[str] = (), *, all_cards: bool = False
) -> dict[str, Any]:
    setup = hand.setup
    defaults = msgspec.to_builtins(hand.game.rules)
    rules = msgspec.to_builtins(setup.rules)
    table = {
        "game": setup.rules.game,
        "rules": {key: value for key, value in rules.items() if value != defaults[key]},
        "players": list(players),
        "starting_stacks": list(setup.stacks),
        "antes": list(setup.antes),
        "queens_up": list(setup.queens_up),
        "actions": list(
            map(format_action, all_actions(hand) if all_cards else shown_actions(hand))
        ),
        "finishing_stacks": list(hand.stacks),
    }
    return {key: value for key, value in table.items() if value}


def all_actions(hand: Hand) -> list[Action]:
    return list(map(hand.written, hand.actions))


def shown_actions(hand: Hand) -> list[Action]:
    """The actions with every card that was never shown made unknown, where the game allows it."""
    actions = all_actions(hand)
    if hand.known_cards_only:
        return actions
    for at, action in enumerate(actions):
        if isinstance(action, Discard):
            thrown = hide(hand.discards[action.seat])
            actions[at] = Discard(action.seat, tuple([held.card for held in thrown]))
        elif isinstance(action, Deal) and at in hand.dealt.face_down:
            shown = hand.cards(action.seat) if hand.values[action.seat] is not None else []
            cards = [card if card in shown else UNKNOWN for card in action.cards]
            actions[at] = Deal(action.seat, tuple(cards))
    return actions
