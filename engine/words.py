"""Grammar and amounts, as stories, refusals and the screen write them."""

from collections.abc import Sequence


def sentence(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the text alone."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def amount(units: int, places: int = 0) -> str:
    """Chips, or a recorded hand's amount, which is kept in units of its last decimal place."""
    whole, part = divmod(units, 10**places)
    return f"{whole:,}.{part:0{places}}" if part else f"{whole:,}"
