"""What may be bet at Crazy 4, and what each bet pays."""

from fractions import Fraction
from functools import cache

from engine.cards import ACE, KING, QUEEN
from engine.rankings import FOUR_CARD, Kind
from engine.rules import Crazy4Rules, dollars
from engine.views import Wager, Wagers

QUALIFYING = FOUR_CARD.value(Kind.HIGH_CARD, [KING])
_QUEENS = FOUR_CARD.value(Kind.PAIR, [QUEEN])
_ACES = FOUR_CARD.value(Kind.PAIR, [ACE])
_FOUR_ACES = FOUR_CARD.value(Kind.QUADS, [ACE])
_STRAIGHT = FOUR_CARD.value(Kind.STRAIGHT)


def why_not_bet(rules: Crazy4Rules, credit: int, ante: int, queens_up: int) -> str:
    """Why these bets cannot be dealt to, or "" if they can."""
    if not rules.min_ante_cents <= ante <= rules.max_ante_cents:
        return f"the Ante is {dollars(rules.min_ante_cents)} to {dollars(rules.max_ante_cents)}"
    if not 0 <= queens_up <= rules.max_queens_up_cents:
        return f"Queens Up takes up to {dollars(rules.max_queens_up_cents)}"
    if credit < 3 * ante + queens_up:
        return f"these bets and the Play bet need {dollars(3 * ante + queens_up)}"
    return ""


def least_credit(rules: Crazy4Rules) -> int:
    """What the smallest hand needs: its Ante, Super Bonus and Play."""
    return 3 * rules.min_ante_cents


def opening_wagers(ante: int, queens_up: int, play: int = 0) -> Wagers:
    return Wagers(Wager(ante), Wager(ante), Wager(queens_up), Wager(play))


def most_antes(value: int) -> int:
    """The largest Play bet that a hand may make."""
    return 3 if value >= _ACES else 1


def super_bonus_line(value: int) -> str | None:
    """The key of the Super Bonus pay table that a hand earns."""
    if value >= _FOUR_ACES:
        return "four_aces"
    return queens_up_line(value) if value >= _STRAIGHT else None


def queens_up_line(value: int) -> str | None:
    if value < _QUEENS:
        return None
    kind = FOUR_CARD.kind(value)
    return "queens_or_better" if kind is Kind.PAIR else kind.value.replace(" ", "_")


@cache
def exact(odds: float) -> Fraction:
    """The odds as they were typed: 1.1 is 11 to 10, not the nearest float."""
    return Fraction(str(odds))


def _pay(stake: int, odds: float) -> int:
    ratio = exact(odds)
    return stake * ratio.numerator // ratio.denominator


def settle(rules: Crazy4Rules, wagers: Wagers, value: int | None, house_value: int) -> Wagers:
    """The same bets with their gains. The value of a folded hand is None."""
    ante, queens_up, play = wagers.ante.stake, wagers.queens_up.stake, wagers.play.stake
    stakes = (ante, wagers.super_bonus.stake, queens_up, play)
    if value is None:
        gains = [-stake for stake in stakes]
    else:
        qualifies = house_value >= QUALIFYING
        outcome = (value > house_value) - (value < house_value) if qualifies else 1
        bonus, queens = super_bonus_line(value), queens_up_line(value)
        gains = [
            ante * outcome if qualifies else 0,
            _pay(ante, getattr(rules.super_bonus, bonus)) if bonus else min(0, ante * outcome),
            _pay(queens_up, getattr(rules.queens_up, queens)) if queens else -queens_up,
            play * outcome,
        ]
    excess = max(0, sum([gain for gain in gains if gain > 0]) - rules.max_payout_cents)
    capped = excess > 0
    # The largest pay gives way first, so that the others still read as their tables say.
    while excess:
        largest = gains.index(max(gains))
        cut = min(excess, gains[largest])
        gains[largest] -= cut
        excess -= cut
    ante_bet, bonus_bet, queens_bet, play_bet = map(Wager, stakes, gains)
    return Wagers(ante_bet, bonus_bet, queens_bet, play_bet, capped)
