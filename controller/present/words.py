"""Amounts, cards and odds as the screen writes them."""

import time

from controller.store.ledger import CHIP
from display.scene import Chips
from engine.cards import RANK_LABELS, SUIT_SIGNS, Card, rank_of, suit_of
from engine.games.crazy4_bets import exact
from engine.rules import BragRules, Crazy4Rules, Rules, dollars


def local_time(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def card_label(card: Card) -> str:
    return RANK_LABELS[rank_of(card)] + SUIT_SIGNS[suit_of(card)]


def odds_label(odds: float) -> str:
    ratio = exact(odds)
    return f"{ratio.numerator:,} to {ratio.denominator:,}"


def in_chips(hundredths: int, *, signed: bool = False) -> str:
    """A ledger amount, which a 3 to 2 pay can leave with part of a chip."""
    whole, part = divmod(abs(hundredths), CHIP)
    sign = "-" if hundredths < 0 else "+" if signed and hundredths else ""
    return f"{sign}{whole:,}" + f".{part:02}".rstrip("0").rstrip(".")


def chips(count: int, sign: str = "") -> Chips:
    return Chips(count, f"{sign}{count:,}")


def money(cents: int) -> Chips:
    return Chips(-(-cents // CHIP), dollars(cents), in_chips(cents))


def stakes(rules: Rules) -> str:
    if isinstance(rules, Crazy4Rules):
        return f"Ante {dollars(rules.min_ante_cents)} to {dollars(rules.max_ante_cents)}"
    bets = f"Bets {rules.small_bet:,} / {rules.big_bet:,}"
    if isinstance(rules, BragRules):
        return f"Blinds {rules.small_blind:,} / {rules.big_blind:,} · {bets}"
    return f"{bets} · Push {rules.push_fee:,} · Change {rules.exchange_fee:,}"
