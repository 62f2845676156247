"""Lets a command that is told to end clear up first, as it does after Ctrl-C."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

CLEARING_UP_SECONDS = 10


@contextmanager
def ending_tidily() -> Iterator[None]:
    """The process still dies of the signal, which is what a shell and systemd expect.

    SDL would take SIGTERM for itself if it found no handler, and a burn-in would never end.
    """
    if os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []

    def end(number: int, _: object) -> None:
        if not received:  # A second signal must not cut the clearing up short.
            received.append(number)
            signal.alarm(CLEARING_UP_SECONDS)
            raise SystemExit

    # Under nohup, SIGHUP stays ignored.
    taken = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, end)
    try:
        yield
    except BaseException:
        if not received:
            raise
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
    if received:
        gc.collect()  # This closes generators that hold other processes.
        signal.raise_signal(received[0])
