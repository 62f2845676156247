"""The best Crazy 4 strategy as a player would be told it."""

from collections.abc import Iterator

from engine.hand_names import name_hand, spell_ranks
from engine.odds.matchups import matchups
from engine.odds.strategies import Strategy
from engine.odds.suits import Ints
from engine.odds.ways import PLAYER_HANDS
from engine.rankings import FOUR_CARD, Kind


def _name(value: int) -> str:
    if FOUR_CARD.kind(value) is Kind.HIGH_CARD:
        return spell_ranks(FOUR_CARD, value)
    return f"{name_hand(FOUR_CARD, value)} ({spell_ranks(FOUR_CARD, value)})"


def describe(simple: Strategy, best: Strategy) -> Iterator[str]:
    """The simple rule, then each way in which best play departs from it."""
    table = matchups()
    values = table.value[table.best_row]

    def span(hands: Ints) -> str:
        low, high = _name(int(values[hands].min())), _name(int(values[hands].max()))
        count = f"{table.classes.sizes[hands].sum():,} of the {PLAYER_HANDS:,} hands"
        return f"{count}, " + (f"all {low}" if low == high else f"from {low} to {high}")

    if simple.antes.all():
        yield "Keep the best four cards and play every hand."
    else:
        lowest = _name(int(values[simple.antes > 0].min()))
        yield f"Keep the best four cards. Play {lowest} or better, and fold the rest."
    yield "Bet three Antes with a pair of aces or better."

    both_play = (simple.antes > 0) & (best.antes > 0)
    same_four = best.row == simple.row
    exceptions = {
        "the fifth card and the suits tip the choice between playing and folding": (
            (simple.antes > 0) != (best.antes > 0)
        ),
        "a lower four is worth more": both_play & ~same_four,
        "a smaller Play bet is worth more": both_play & same_four & (best.antes < simple.antes),
    }
    for reason, hands in exceptions.items():
        if hands.any():
            yield f"In {span(hands.nonzero()[0])}, {reason}."
