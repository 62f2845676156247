"""English grammar that stories, refusals and the screen share."""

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
