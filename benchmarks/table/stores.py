"""Large stores, played at random through the table's own store code, a night to a commit."""

from itertools import cycle, islice
from pathlib import Path
from random import Random
from shutil import rmtree

from benchmarks.table.processes import feltwork
from controller.home.party import Party
from controller.home.seating import Guest
from controller.store.books import Books
from controller.store.entries import HandStarted
from controller.store.folder import Owner, playing_in
from controller.store.ledger import CHIP
from controller.table.live_hand import LiveHand
from controller.table.shuffle import shuffled
from controller.table.sources.source import ScreenDeck
from engine.actions import Deal
from engine.games import game_of
from engine.games.brag import BragRules
from engine.games.crazy4 import Crazy4Rules
from engine.games.push import PushRules
from engine.needs import CardsNeeded, Choice
from engine.rules import Rules, Setup

HANDS_A_NIGHT = 200
_BUY_IN = 1000 * CHIP
_NAMES = ("Ann", "Bob", "Cleo", "Dev", "Edda", "Finn", "Gus")
# Mostly short hands, or a million would take an hour.
_NIGHTS = [(Crazy4Rules(), 1), (BragRules(), 2)] * 10 + [(PushRules(), 4)]


def fill_store(folder: Path, hands: int) -> None:
    """Goes on from the hands that are already there."""
    chance = Random(hands)
    with playing_in(folder, Owner.SIMULATED_TABLE) as (books, writer):
        party, nights = Party(books, computers_can_play=False), cycle(_NIGHTS)
        while books.last_hand < hands:
            rules, players = next(nights)
            for guest in party.guests:
                party.leave(guest)
            for place, name in enumerate(chance.sample(_NAMES, players)):
                party.seat_person(place, name)
            for _ in range(min(HANDS_A_NIGHT, hands - books.last_hand)):
                _play(_begin(books, party, rules), chance)
            party.end_night()
            batch = books.take_batch()
            assert batch
            writer.commit(batch)


def add_night(folder: Path, hands: int) -> None:
    """Nine at Push Poker, in a night that is left open."""
    chance = Random(hands)
    with playing_in(folder, Owner.SIMULATED_TABLE) as (books, writer):
        if live := LiveHand.last(books):
            _play(live, chance)
        party = Party(books, computers_can_play=False)
        party.seat_only([*_NAMES, "Hal", "Ivy"])
        for _ in range(hands):
            _play(_begin(books, party, PushRules()), chance)
        writer.commit(books.take_batch())


def fill_kiosk(folder: Path, hands: int) -> Path:
    """Played for credit by the burn-in, with its staff's errands. Returns its settings file."""
    settings = folder.with_suffix(".toml")
    if not settings.exists():
        rmtree(folder, ignore_errors=True)  # An earlier run was stopped half way.
        (draft := folder.with_suffix(".draft")).write_text("[kiosk]\nfree_play = false\n")
        words = "--kiosk", "--autoplay", hands, "--data", folder, "--config", draft
        feltwork("sim", "--size", "480x320", "--no-panel", "--seed", 1, *words)
        draft.rename(settings)
    return settings


def _begin(books: Books, party: Party, rules: Rules) -> LiveHand:
    def stack(guest: Guest) -> int:
        if not guest.bought_in or party.stack(guest) < _BUY_IN // 10:
            party.buy_in(guest, _BUY_IN)
        return books.balance(guest.player.account) // game_of(rules).unit

    guests = party.guests
    antes = (rules.min_ante_cents,) * len(guests) if isinstance(rules, Crazy4Rules) else ()
    setup = Setup(rules, tuple(map(stack, guests)), antes)
    players = tuple([guest.player for guest in guests])
    return LiveHand.begin(books, HandStarted(setup, players, ScreenDeck.name))


def _play(live: LiveHand, chance: Random) -> None:
    deck = iter([card for card in shuffled(chance) if card not in live.hand.dealt.gone])
    while need := live.hand.need:
        if isinstance(need, Choice):
            live.act(chance.choice(need.options))
        elif isinstance(need, CardsNeeded):
            live.act(Deal(need.seat, tuple(islice(deck, need.count))))
