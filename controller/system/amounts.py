"""Amounts as people type them: 2,000 or 2.000 or 2 000, and 7.50 or 7,50."""

import re
from decimal import Decimal

_NUMBER = re.compile(
    r"""(?P<whole> [0-9]{0,15}
        | [1-9][0-9]{0,2} (?P<gap>[.,' ]) (?:[0-9]{2,3}(?P=gap)){0,4} [0-9]{3} )
    (?: (?!(?P=gap)) [.,] (?P<fraction>[0-9]{0,2}) )?""",
    re.VERBOSE,
)


class AmbiguousAmountError(ValueError):
    pass


def read_amount(text: str, places: int) -> int | None:
    """Returns the amount in its smallest unit, so 1.5 with two places is 150, or else None."""
    text = " ".join(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()).strip("$ ")
    found = _NUMBER.fullmatch(text)
    if not found or not (found["whole"] or found["fraction"]):
        return None
    whole = re.sub("[^0-9]", "", found["whole"])
    # The screen writes a point before cents, so in 20.000 the last zero may be a slip.
    if places and found["gap"] == "." and re.fullmatch(r"\d+\.\d+", text):
        raise AmbiguousAmountError(f"Ambiguous: type {whole} or {text[:-1]}")
    amount = Decimal(f"{whole or 0}.{found['fraction'] or 0}").scaleb(places)
    return int(amount) if amount == int(amount) else None
