"""The attract loop: sample hands, played by the real rules, that teach the game step by step."""

from functools import lru_cache

from msgspec.structs import replace

from controller.screens.house_table import house_table
from controller.store.entries import Player
from display.scene import Prompt, Table
from engine.actions import HOUSE_SEAT, Deal, Play
from engine.cards import parse_cards
from engine.games import start_hand
from engine.games.crazy4 import Crazy4Rules
from engine.rules import Setup

STEP_SECONDS = 5.0

# Each has the player's cards (discard last), the dealer's, the Antes played, and four captions.
_LESSONS = (
    (
        ("Kh Kd 9s 7c 3h", "Jc Js Ad 8h 4s", 1),
        ("Bet the Ante", "An equal Super Bonus goes with it. Queens Up is up to you"),
        ("You get five cards", "Only your best four will count"),
        ("Discard one and play", "The Play bet equals the Ante. Or fold, and lose your bets"),
        ("Beat the dealer", "Ante and Play win 1 to 1. Queens Up pays on queens or better"),
    ),
    (
        ("Qd Jd Td 9d 2c", "Ah Ac 7s 6h 3c", 3),
        ("Now for a big hand", "The two pay tables pay whatever the dealer holds"),
        ("A straight flush", "Four cards are enough for a straight or a flush"),
        ("Play up to three Antes", "You may with a pair of aces or better"),
        ("Every bet wins", "The Super Bonus pays on a straight or better"),
    ),
)


@lru_cache(maxsize=2)
def lessons(rules: Crazy4Rules, player: Player) -> tuple[Table, ...]:
    ante, tables = rules.min_ante_cents, []
    queens_up = min(ante, rules.max_queens_up_cents)
    for number, ((own, dealers, antes), *words) in enumerate(_LESSONS, 1):
        cards = tuple(parse_cards(own))
        hand = start_hand(Setup(rules, (20 * ante,), (ante,), (queens_up,)))
        views = [hand.view(0)]
        hand.apply(Deal(0, cards))
        hand.apply(Deal(HOUSE_SEAT, tuple(parse_cards(dealers))))
        views += [hand.view(0)] * 2
        hand.apply(Play(0, antes * ante, cards[-1]))
        steps = [house_table(view, [player], -number, 0) for view in (*views, hand.view(0))]
        seat = steps[2].seats[0]
        marked = (*seat.cards[:-1], replace(seat.cards[-1], marked=True))
        play = replace(seat.spots[-1], chips=steps[3].seats[0].spots[-1].chips)
        seat = replace(seat, cards=marked, spots=(*seat.spots[:-1], play))
        steps[2] = replace(steps[2], seats=(seat,))
        for table, (text, note) in zip(steps, words, strict=True):
            shown = replace(table.seats[0], name="Sample hand", turn=False)
            tables.append(replace(table, seats=(shown,), prompt=Prompt(text, note)))
    return tuple(tables)
