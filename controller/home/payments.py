"""Who pays whom, in the fewest payments."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from controller.store.entries import Priced
from controller.store.ledger import CHIP


class Payment(NamedTuple):
    payer: str
    payee: str
    cents: int


def in_cents(results: Mapping[str, int], price: Priced) -> dict[str, int]:
    """Rounds so that the sum stays zero: odd cents go to the largest remainders."""
    priced = price.chips * CHIP
    exact = {name: divmod(won * price.cents, priced) for name, won in results.items()}
    short = sum([remainder for _, remainder in exact.values()]) // priced
    lucky = sorted(exact, key=lambda name: -exact[name][1])[:short]
    return {name: cents + (name in lucky) for name, (cents, _) in exact.items()}


def fewest_payments(owed: Mapping[str, int]) -> list[Payment]:
    """The amounts sum to zero. A group that sums to zero by itself needs one payment fewer than
    it has members, so the fewest payments come from splitting into the most such groups.
    """
    left = {name: cents for name, cents in owed.items() if cents}
    groups = []
    for name in list(left):
        # Two who match can always be a group, and taking them out keeps the search small.
        if match := [each for each in left if name in left and left[each] == -left[name]]:
            groups.append({each: left.pop(each) for each in (name, match[0])})
    names = list(left)
    for members in _most_groups(list(left.values())):
        groups.append({name: left[name] for at, name in enumerate(names) if members >> at & 1})
    return [payment for group in groups for payment in _settle(group)]


def _most_groups(amounts: Sequence[int]) -> list[int]:
    """Groups are bit masks."""
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    best: dict[int, list[int]] = {0: []}

    def split(members: int, balanced: list[int]) -> list[int]:
        if members not in best:
            inside = [group for group in balanced if group & members == group]
            first, found = members & -members, [members]
            for group in inside:
                rest = members ^ group
                # Every group has three or more, which bounds what the rest could add.
                if group & first and rest.bit_count() // 3 >= len(found):
                    found = max(found, [group, *split(rest, inside)], key=len)
            best[members] = found
        return best[members]

    balanced = [group for group, total in enumerate(sums) if group and not total]
    return split(len(sums) - 1, sorted(balanced, key=int.bit_count))


def _settle(group: dict[str, int]) -> list[Payment]:
    payments = []
    while any(group.values()):
        payer, payee = min(group, key=group.__getitem__), max(group, key=group.__getitem__)
        cents = min(-group[payer], group[payee])
        group[payer] += cents
        group[payee] -= cents
        payments.append(Payment(payer, payee, cents))
    return payments
