"""The one kind of error that ends a command with a message, and text that is safe in one."""

import re

# Control codes, line breaks, and the marks that reverse the direction of what follows.
_OBEYED = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Escapes the characters that a terminal would treat as commands."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], text)


class UserError(Exception):
    """The input or the call is wrong. The message names the cause, and may quote any input."""

    def __str__(self) -> str:
        return "\n".join(map(printable, super().__str__().split("\n")))
