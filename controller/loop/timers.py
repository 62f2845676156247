"""Things to do later. The time is handed in, so that a test can set it."""

from collections.abc import Callable

Job = Callable[[], object]


def nothing() -> None:
    """An empty job. Running it makes the loop rebuild the scene."""


class Timers:
    def __init__(self, now: float) -> None:
        self.now = now
        self._due: dict[str, tuple[float, Job]] = {}

    def set(self, name: str, seconds: float, job: Job = nothing) -> None:
        """Start a timer, replacing any of the same name."""
        self._due[name] = (self.now + seconds, job)

    def cancel(self, name: str) -> None:
        self._due.pop(name, None)

    def left(self, name: str) -> float | None:
        return max(0.0, self._due[name][0] - self.now) if name in self._due else None

    def next_due(self) -> float | None:
        return min([due for due, _ in self._due.values()], default=None)

    def take_due(self) -> Job | None:
        name = min(self._due, key=lambda name: self._due[name][0], default=None)
        if name is None or self._due[name][0] > self.now:
            return None
        return self._due.pop(name)[1]
