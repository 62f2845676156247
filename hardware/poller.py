"""The thread beside a device. All that it knows is when to call `poll`."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from hardware.faults import DeviceFault
from hardware.lines.debounce import SAMPLE_SECONDS

Event = TypeVar("Event")

_REST_AFTER_ERROR = 1.0
_log = logging.getLogger(__name__)


class Poller(Generic[Event]):
    """Starts at once, and hands each event to `report` on its own thread until `stop`."""

    def __init__(
        self,
        device: str,
        poll: Callable[[float], Iterable[Event]],
        report: Callable[[Event | DeviceFault], object],
        interval: float = SAMPLE_SECONDS,
    ) -> None:
        self._device = device
        self._poll = poll
        self._report = report
        self._interval = interval
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=device, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        failing = False
        while not self._stopping.is_set():
            now = time.monotonic()
            try:
                for event in self._poll(now):
                    self._report(event)
            except Exception as error:
                if not failing:
                    self._report_failure(error)
                failing = True
                self._stopping.wait(_REST_AFTER_ERROR)
                continue
            if failing:
                failing = False
                self._report(DeviceFault(self._device, ""))
            # At this rate a plain sleep costs much less than waiting on the event.
            time.sleep(max(now + self._interval - time.monotonic(), self._interval / 4))

    def _report_failure(self, error: Exception) -> None:
        _log.exception("%s failed", self._device)
        advice = "If this stays, restart the table. The log has the details."
        message = f"{self._device} failed ({type(error).__name__}). {advice}"
        self._report(DeviceFault(self._device, message))
