"""Autoplay's part when the table reads no cards: it names them, and settles showdowns."""

from random import Random

from controller.simulator.rig import Rig
from controller.table.live_hand import LiveHand
from display.events import Typed
from engine.cards import DECK, UNKNOWN, format_cards
from engine.needs import WinnersNeeded
from hardware.seats import Key


def name_cards(rig: Rig, live: LiveHand, count: int, chance: Random) -> None:
    """Types them into the picker that is open."""
    free = [card for card in DECK if card not in live.hand.dealt.gone]
    for letter in format_cards(chance.sample(free, count)):
        rig.send(Typed(letter))


def give_verdict(rig: Rig, live: LiveHand, need: WinnersNeeded, chance: Random) -> None:
    """Takes one of the three ways on, at random: muck, show, or name the winner."""
    ways = ["award"] if len(need.claimants) > 1 else []
    if need.seat is not None:
        ways += ["muck", "show"]
    way = chance.choice(ways)
    if need.seat is None or way == "award":
        rig.touch_named("award")
        rig.touch_named(f"winner {chance.choice(need.claimants)}")
        rig.touch_named("award")
    elif way == "muck" or live.hand.dealt.recycled:  # After a reshuffle, few cards are possible.
        rig.press(live.players[need.seat].place, Key.LEFT)
    else:
        rig.touch_named("show")
        name_cards(rig, live, live.hand.cards(need.seat).count(UNKNOWN), chance)
