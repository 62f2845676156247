"""The one debouncer. The pin libraries each have their own, and no two behave alike."""

from hardware.lines.pins import numbers_in

SAMPLE_SECONDS = 0.0045
SETTLE_SECONDS = 0.003
"""Under one sample, so a change counts on its second sighting, within 10 ms of the contact."""


class Debouncer:
    """Believes a line's new level once it has lasted, so chatter and spikes count for nothing."""

    def __init__(self, levels: int) -> None:
        self.levels = levels
        self._differs_since: dict[int, float] = {}

    def stays_open(self, levels: int) -> bool:
        """Whether no line is closed, or has been lately."""
        return not (levels or self.levels or self._differs_since)

    def sample(self, levels: int, now: float) -> list[tuple[int, bool]]:
        """The lines that have just changed, each with whether it is now closed."""
        if levels == self.levels and not self._differs_since:
            return []
        changes = []
        earlier, self._differs_since = self._differs_since, {}
        for number in numbers_in(levels ^ self.levels):
            since = earlier.get(number, now)
            if now - since >= SETTLE_SECONDS:
                self.levels ^= 1 << number
                changes.append((number, bool(levels >> number & 1)))
            else:
                self._differs_since[number] = since
        return changes
