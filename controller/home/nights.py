"""What each night came to, worked out from the journal."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from msgspec import Struct

from controller.home.payments import Debt, fewest_payments, in_cents
from controller.home.seating import HOUSE_NAME
from controller.store import queries
from controller.store.database import InconsistentError
from controller.store.entries import BoughtIn, CashedOut, NightBegan, NightEnded, Priced, Renamed
from controller.store.ledger import CHIP, HOUSE, POT, player_account
from controller.system.errors import UserError
from engine.games import game_of
from engine.words import counted, dollars

_PLOTTED_HANDS = 120
_FIRST_PRICE = Priced(cents=1000, chips=1000)


class Result(Struct):
    """One player's night. Amounts are in hundredths of a chip."""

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
    entries: tuple[int, int]  # Its journal entries lie between these sequence numbers.
    results: list[Result]  # People come before computers, and winners before losers.
    house: int
    in_play: int  # The pot of a hand that is not finished.
    price: Priced
    ended: bool = False
    renames: list[Renamed] = []

    @property
    def price_in_words(self) -> str:
        return f"{dollars(self.price.cents)} for {counted(self.price.chips, 'chip')}"

    def cash(self) -> dict[str, int]:
        """What each person is owed. The computer players' results go with the house's."""
        people = {each.name: each.won for each in self.results if not each.computer}
        return in_cents(people | {HOUSE_NAME: -sum(people.values())}, self.price)

    def payments(self) -> list[Debt]:
        return fewest_payments(self.cash())

    def name_now(self, name: str, in_hand: int) -> str:
        for rename in self.renames:
            name = rename.new if rename.old == name and in_hand <= rename.after_hand else name
        return name


def nights(db: Connection, newest: int = queries.LAST) -> list[Night]:
    starts = queries.entries(db, [NightBegan], newest=newest)
    return [_night(db, *pair) for pair in zip(starts, [*starts[1:], None], strict=False)]


def numbered_night(every: Sequence[Night], number: int) -> Night:
    if not 1 <= number <= len(every):
        raise UserError(f"there is no night {number}: the store has {counted(len(every), 'night')}")
    return every[number - 1]


def _night(db: Connection, start: queries.Dated, following: queries.Dated | None) -> Night:
    first, end = _first_hand(start), _first_hand(following) or queries.last_hand_number(db) + 1
    span = start.seq, following.seq if following else queries.LAST
    prices = queries.entries(db, [Priced], before=span[1], newest=1)
    moves = queries.entries(db, (BoughtIn, CashedOut, Renamed, NightEnded), *span)
    # People pay on these, and they may be older than the entries that start-up checks.
    for seq, _, _ in (*prices, *moves):
        if not queries.is_as_sealed(db, seq):
            raise InconsistentError(f"entry {seq} is not as it was written")
    price = next((each.entry for each in prices if isinstance(each.entry, Priced)), _FIRST_PRICE)
    night = Night(start.time, range(first, end), span, [], 0, 0, price)
    results: dict[str, Result] = {}
    for dated in moves:
        match dated.entry:
            case BoughtIn(name, amount, computer):
                results.setdefault(name, Result(name, computer)).bought += amount
            case CashedOut(name, amount):
                results[name].took += amount
            case Renamed(old, new) as rename:
                results[new] = results.pop(old)
                results[new].name = new
                night.renames.append(rename)
            case NightEnded(house):
                night.house, night.ended = house, True
    if not night.ended:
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
    hands = [hand for hand in hands if not hand.misdealt]
    moments = [(hand, list(hand.start.setup.stacks)) for hand in hands[:1]]
    moments += [(hand, hand.stacks) for hand in hands]
    lines: dict[str, list[float | None]] = {}
    for at, (hand, stacks) in enumerate(moments):
        for name, stack in zip(hand.names, stacks, strict=True):
            line = lines.setdefault(night.name_now(name, hand.number), [None] * len(moments))
            line[at] = stack * game_of(hand.start.setup.rules).unit / CHIP
    return lines
