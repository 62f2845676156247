"""The log. Its size is bounded, it never stops the table, and its tracebacks hold no secrets."""

import logging
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

LOG_FILE = "feltwork.log"
MOST_BYTES, OLDER_FILES = 1_000_000, 2
_WITHOUT_DATA = (OSError, ImportError, NameError, AttributeError, ArithmeticError)


def describe_bug(error: BaseException) -> str:
    """A traceback with no message that could hold a card, a PIN or a voucher's number."""
    kind, cause = type(error), error.__cause__ or error.__context__
    harmless = isinstance(error, _WITHOUT_DATA) or kind.__module__ == "pygame"
    return "".join(
        (
            f"{describe_bug(cause)}\nThat led to this:\n" if cause else "",
            "Traceback (most recent call last):\n",
            *traceback.format_tb(error.__traceback__),
            f"{kind.__name__}: {error if harmless else '(its message is withheld)'}",
        )
    )


def print_bug(_: object, error: BaseException, __: object) -> None:
    """For `sys.excepthook`: under systemd, standard error is a log too."""
    print(describe_bug(error), file=sys.stderr)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text = describe_bug(error)
        return super().format(record)


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """On a full disk the line goes to standard error, in place of a traceback about it."""
        with suppress(OSError):
            print(self.format(record), file=sys.stderr)


@contextmanager
def logging_in(folder: Path) -> Iterator[None]:
    handler = _LogFile(
        folder / LOG_FILE, "a", MOST_BYTES, OLDER_FILES, encoding="utf-8", delay=True
    )
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        with suppress(OSError):
            handler.close()
