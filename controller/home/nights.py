"""What happened on each night, in chips, as the journal has it. No hand is replayed here."""

from collections.abc import Iterable, Sequence
from itertools import chain
from sqlite3 import Connection
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from controller.store import queries
from controller.store.database import InconsistentError
from controller.store.entries import (
    BoughtIn,
    CashedOut,
    Corrected,
    Entry,
    NightBegan,
    NightEnded,
    Priced,
    Renamed,
)
from controller.store.ledger import CHIP, HOUSE, POT, player_account
from controller.store.settling_entries import Rounded
from controller.store.tournament_entries import (
    Ending,
    Finish,
    TournamentBegan,
    TournamentEnded,
    is_tournament_hand,
)
from controller.system.errors import UserError
from engine.games import game_of
from engine.words import counted

_PLOTTED_HANDS = 120
_FIRST_PRICE = Priced(cents=1000, chips=1000)
_Entry = TypeVar("_Entry", bound=Entry)

Lines = dict[str, list[float | None]]


class Result(Struct):
    """One player's cash games, practice included. Amounts are in hundredths of a chip."""

    name: str
    computer: bool
    bought: int = 0
    took: int = 0  # Cashed out, or still on the table.
    corrected: int = 0
    put_in: list[tuple[int, int]] = []  # Each buy-in, and each cash-out negated, by its entry.

    @property
    def won(self) -> int:
        return self.took - self.bought


class Night(Struct):
    """Everyone has the name that they ended the night with."""

    began: int  # By the table's clock.
    hands: range
    entries: tuple[int, int]  # Its journal entries lie between these sequence numbers.
    price: Priced
    coin: int  # What money is rounded to, in the currency's smallest unit.
    results: list[Result] = []  # People come before computers, and winners before losers.
    house: int = 0
    in_play: int = 0  # The pot of a cash hand that is not finished.
    end: int = queries.LAST  # The entry that ended it.
    renames: dict[int, Renamed] = {}  # By their entries.
    tournaments: list[list[Finish]] = []  # Those that people alone played out.
    in_tournament: bool = False

    @property
    def key(self) -> int:
        return self.entries[0]

    @property
    def ended(self) -> bool:
        return self.end != queries.LAST

    @property
    def people(self) -> list[str]:
        return [each.name for each in self.results if not each.computer]

    @property
    def price_in_words(self) -> str:
        price = self.price
        return f"{price.currency.write(price.cents)} for {counted(price.chips, 'chip')}"

    def name_now(self, name: str, in_hand: int, until: int = queries.LAST) -> str:
        """What someone in that hand was called by the time of hand `until`."""
        for each in self.renames.values():
            name = each.new if each.old == name and in_hand <= each.after_hand < until else name
        return name


def sealed(
    db: Connection,
    kinds: Sequence[type[Entry]],
    after: int = 0,
    before: int = queries.LAST,
    newest: int = queries.LAST,
) -> list[queries.Dated]:
    """People pay on these entries, which may be older than those that start-up checks."""
    found = queries.entries(db, kinds, after, before, newest)
    for seq, _, _ in found:
        if not queries.is_as_sealed(db, seq):
            raise InconsistentError(f"entry {seq} is not as it was written")
    return found


def latest(db: Connection, kind: type[_Entry], after: int, before: int) -> _Entry | None:
    found = [each.entry for each in sealed(db, [kind], after, before, newest=1)]
    return next((each for each in found if isinstance(each, kind)), None)


def nights(db: Connection, newest: int = queries.LAST) -> list[Night]:
    return [night_from(db, start) for start in queries.entries(db, [NightBegan], newest=newest)]


def nights_with_renames(db: Connection) -> list[Night]:
    renames = queries.entries(db, [Renamed])
    starts = [queries.entries(db, [NightBegan], before=each.seq, newest=1) for each in renames]
    return [night_from(db, start) for start in dict.fromkeys(chain(*starts))]


def start_of_night(db: Connection, number: int) -> queries.Dated:
    starts = queries.entries(db, [NightBegan])
    if not 1 <= number <= len(starts):
        stored = counted(len(starts), "night")
        raise UserError(f"there is no night {number}: the store has {stored}")
    return starts[number - 1]


def night_from(db: Connection, start: queries.Dated) -> Night:
    following = queries.next_entry(db, NightBegan, start.seq)
    hands = range(_first_hand(start), _first_hand(following) or queries.last_hand_number(db) + 1)
    span = start.seq, following.seq if following else queries.LAST
    price = latest(db, Priced, 0, span[1]) or _FIRST_PRICE
    rounded = latest(db, Rounded, 0, span[1])
    coin = rounded.coin if rounded and rounded.currency.same_as(price.currency) else 1
    night = Night(start.time, hands, span, price, coin)
    results: dict[str, Result] = {}
    kinds = BoughtIn, CashedOut, Corrected, Renamed, TournamentBegan, TournamentEnded, NightEnded
    for seq, _, entry in sealed(db, kinds, *span):
        match entry:
            case BoughtIn(name, amount, computer):
                results.setdefault(name, Result(name, computer)).bought += amount
                results[name].put_in.append((seq, amount))
            case CashedOut(name, amount):
                results[name].took += amount
                results[name].put_in.append((seq, -amount))
            case Corrected(name, change):
                results[name].corrected += change
            case Renamed(old, new):
                results[new] = results.pop(old, Result(old, computer=False))
                results[new].name, night.renames[seq] = new, entry
                for finishes in night.tournaments:
                    finishes[:] = [replace(f, name=new) if f.name == old else f for f in finishes]
            case TournamentBegan():
                night.in_tournament = True
            case TournamentEnded(_, ending, finishes):
                night.in_tournament = False
                if ending is not Ending.CANCELLED and not any(each.computer for each in finishes):
                    night.tournaments.append(list(finishes))
                for each in finishes:
                    results.setdefault(each.name, Result(each.name, each.computer))
            case NightEnded(house):
                night.house, night.end = house, seq
    if not night.ended:
        night.house = queries.totals(db, HOUSE).balance
        night.in_play = 0 if night.in_tournament else queries.totals(db, POT).balance
        for name, result in results.items():
            result.took += queries.totals(db, player_account(name)).balance
    night.results = ranked(results.values())
    return night


def _first_hand(start: queries.Dated | None) -> int:
    return start.entry.first_hand if start and isinstance(start.entry, NightBegan) else 0


def ranked(results: Iterable[Result]) -> list[Result]:
    return sorted(results, key=lambda result: (result.computer, -result.won))


def result_lines(db: Connection, night: Night) -> Lines:
    """Each player's result in chips as the night went on. None is a hand that they were not in."""
    numbers = night.hands[:: -max(1, len(night.hands) // _PLOTTED_HANDS)][::-1]
    hands = [hand for number in numbers for hand in queries.finished_hands(db, number, number)]
    hands = [hand for hand in hands if not (hand.misdealt or is_tournament_hand(hand.start))]
    moments = [(hand, list(hand.start.setup.stacks)) for hand in hands[:1]]
    moments += [(hand, hand.stacks) for hand in hands]
    put_in = {each.name: each.put_in for each in night.results}
    lines: Lines = {}
    for at, (hand, stacks) in enumerate(moments):
        dealt, unit = queries.hand_start(db, hand.number), game_of(hand.start.setup.rules).unit
        for name, stack in zip(hand.names, stacks, strict=True):
            now = night.name_now(name, hand.number)
            spent = sum([amount for seq, amount in put_in[now] if seq < dealt])
            lines.setdefault(now, [None] * len(moments))[at] = (stack * unit - spent) / CHIP
    return lines
