"""What each night came to, worked out from the journal."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import Struct

from controller.home.payments import Payment, fewest_payments, in_cents
from controller.home.seating import THE_HOUSE
from controller.store import queries
from controller.store.entries import BoughtIn, CashedOut, NightBegan, NightEnded, Renamed
from controller.store.ledger import CHIP, HOUSE, POT, player_account, unit

_PLOTTED_HANDS = 120


class Result(Struct):
    """In hundredths of a chip."""

    name: str
    computer: bool
    bought: int = 0
    took: int = 0  # Cashed out, or still on the table.

    @property
    def won(self) -> int:
        return self.took - self.bought


class Night(Struct):
    began: int  # By the table's clock.
    hands: range
    entries: tuple[int, int]  # Its journal entries lie between these.
    results: list[Result]  # People first, and the best first.
    house: int
    in_play: int  # The pot of a hand that is not finished.
    chip_cents: int | None  # Fixed once the night has ended.
    renamed: dict[str, str] = {}

    def cash(self, chip_cents: int) -> dict[str, int]:
        """What each person is owed. The computer players' results go with the house's."""
        people = {each.name: each.won for each in self.results if not each.computer}
        return in_cents(people | {THE_HOUSE: -sum(people.values())}, self.chip_cents or chip_cents)

    def payments(self, chip_cents: int) -> list[Payment]:
        return fewest_payments(self.cash(chip_cents))


def nights(db: Connection, newest: int = queries.LAST) -> list[Night]:
    starts = queries.entries(db, [NightBegan], newest=newest)
    return [_night(db, *pair) for pair in zip(starts, [*starts[1:], None], strict=False)]


def _night(db: Connection, start: queries.Dated, following: queries.Dated | None) -> Night:
    first, end = _first_hand(start), _first_hand(following) or queries.last_hand_number(db) + 1
    span = start.seq, following.seq if following else queries.LAST
    night = Night(start.time, range(first, end), span, [], 0, 0, None)
    results: dict[str, Result] = {}
    kinds = (BoughtIn, CashedOut, Renamed, NightEnded)
    for dated in queries.entries(db, kinds, *span):
        match dated.entry:
            case BoughtIn(name, amount, computer):
                results.setdefault(name, Result(name, computer)).bought += amount
            case CashedOut(name, amount):
                results[name].took += amount
            case Renamed(old, new):
                results[new] = results.pop(old)
                results[new].name = new
                later = {was: new if now == old else now for was, now in night.renamed.items()}
                night.renamed = later | {old: new}
            case NightEnded(house, chip_cents):
                night.house, night.chip_cents = house, chip_cents
    if night.chip_cents is None:
        night.house, night.in_play = (queries.totals(db, each).balance for each in (HOUSE, POT))
        for name, result in results.items():
            result.took += queries.totals(db, player_account(name)).balance
    night.results = _ranked(results.values())
    return night


def _first_hand(start: queries.Dated | None) -> int:
    return start.entry.first_hand if start and isinstance(start.entry, NightBegan) else 0


def _ranked(results: Iterable[Result]) -> list[Result]:
    return sorted(results, key=lambda result: (result.computer, -result.won))


def all_time(every_night: Iterable[Night]) -> list[Result]:
    totals: dict[tuple[str, bool], Result] = {}
    for night in every_night:
        for each in night.results:
            total = totals.setdefault((each.name, each.computer), Result(each.name, each.computer))
            total.bought += each.bought
            total.took += each.took
    return _ranked(totals.values())


def stack_lines(db: Connection, night: Night) -> dict[str, list[float | None]]:
    """Each player's stack in chips as the night went on. None is a hand that they were not in."""
    numbers = night.hands[:: -max(1, len(night.hands) // _PLOTTED_HANDS)][::-1]
    hands = [hand for number in numbers for hand in queries.finished_hands(db, number, number)]
    moments = [(hand.start, list(hand.start.setup.stacks)) for hand in hands[:1]]
    moments += [(hand.start, hand.stacks) for hand in hands]
    lines: dict[str, list[float | None]] = {}
    for at, (start, stacks) in enumerate(moments):
        for player, stack in zip(start.players, stacks, strict=True):
            name = night.renamed.get(player.name, player.name)
            line = lines.setdefault(name, [None] * len(moments))
            line[at] = stack * unit(start.setup.rules) / CHIP
    return lines
