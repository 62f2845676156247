"""The Crazy 4 bets that `odds` and `simulate` take, in dollars."""

from functools import partial

import click

from controller.system.amounts import AmbiguousAmountError, read_amount
from controller.system.errors import UserError
from engine.games.crazy4 import Crazy4Rules, why_not_bet
from engine.rules import MOST_CHIPS


def _in_cents(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        cents = read_amount(text, places=2)
    except AmbiguousAmountError as doubt:
        raise click.BadParameter(str(doubt)) from None
    if cents is None:
        raise click.BadParameter(f"{text!r} is not an amount of dollars, such as 5 or 7.50")
    return cents


_dollars_option = partial(click.option, metavar="DOLLARS", callback=_in_cents)
ante_option = _dollars_option("--ante", help="The Crazy 4 Ante.  [default: the smallest]")
queens_up_option = _dollars_option("--queens-up", help="The Queens Up bet.  [default: none]")


def checked_bets(rules: Crazy4Rules, ante: int | None, queens_up: int | None) -> tuple[int, int]:
    bets = rules.min_ante_cents if ante is None else ante, queens_up or 0
    if reason := why_not_bet(rules, 4 * MOST_CHIPS, *bets):
        raise UserError(f"those bets are outside the table's limits: {reason}")
    return bets
