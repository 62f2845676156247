"""Paying a voucher at the counter."""

import time
from contextlib import suppress

import psycopg

from controller.fleet import server
from controller.fleet.messages import Answer
from controller.kiosk.authority import ATTENDANT_MAY_PAY
from controller.kiosk.entries import Claim, Verdict
from controller.screens.words import local_time
from controller.system.errors import UserError
from engine.words import dollars


def redeem_voucher(db: server.Connection, claim: Claim) -> Answer:
    since = time.monotonic()
    try:
        while not (answer := server.ask(db, claim, since)).verdict:
            time.sleep(server.ASK_AGAIN_SECONDS)
    except (psycopg.OperationalError, KeyboardInterrupt):
        raise UserError(
            "the database's answer was lost, so pay nothing yet. Run the same command again with "
            f"--claim {claim.token}"
        ) from None
    return answer


def confirm_told(db: server.Connection, claim: Claim) -> None:
    """Records that the cashier saw the answer. If this fails, a repeat is still flagged as one."""
    with suppress(psycopg.Error):
        server.confirm(db, claim)


def instruction(answer: Answer) -> str:
    if not answer.repeated:
        return _first_instruction(answer)
    if answer.verdict is Verdict.GOOD:
        return (
            f"This is a repeat of a claim that was granted at {local_time(answer.paid_at)}. Only "
            f"if voucher {answer.serial:,} was not paid then, pay {dollars(answer.amount)} now."
        )
    afresh = "" if answer.paid_by else " Leave out --claim to ask afresh."
    return f"This is a repeat of an earlier claim. {_first_instruction(answer)}{afresh}"


def _first_instruction(answer: Answer) -> str:
    assert answer.verdict
    voucher = f"voucher {answer.serial:,} for {dollars(answer.amount)}"
    match answer.verdict:
        case Verdict.GOOD:
            return f"Pay {dollars(answer.amount)}. Voucher {answer.serial:,} now counts as paid."
        case Verdict.ALREADY_PAID:
            when = local_time(answer.paid_at)
            return f"Do not pay: {voucher} was paid by {answer.paid_by} at {when}."
        case doubt if doubt in ATTENDANT_MAY_PAY:
            return f"Do not pay yet: {voucher} is {doubt.words}. --insist pays it all the same."
        case other:
            return f"Do not pay: that voucher is {other.words}."
