"""Counts a coin or note acceptor's pulses from the times of their edges.

The kernel stamps each edge and queues it, so a pulse is measured truly however late Python gets
to it. Sampling could miss one while another thread held the interpreter.
"""

from collections import deque

SHORTEST_SECONDS = 0.010
"""Half of the narrowest real pulse, which leaves room for a contact's chatter."""
GAP_SECONDS = 0.005
"""A shorter break is chatter within one pulse."""


class PulseCounter:
    def __init__(self) -> None:
        self.closed = False
        self._edges: deque[tuple[float, bool]] = deque()
        self._changed_at = float("-inf")
        self._width = 0.0

    def edge(self, seconds: float, level: int) -> None:
        """Any thread may call this. It must never raise: that would end all of lgpio's calls."""
        self._edges.append((seconds, not level))

    def take(self) -> int:
        """How many pulses have ended since the last call."""
        count = 0
        while self._edges:
            at, closed = self._edges.popleft()
            if closed == self.closed:
                continue
            lasted = at - self._changed_at
            self._changed_at, self.closed = at, closed
            if not closed:
                count += self._width < SHORTEST_SECONDS <= self._width + lasted
                self._width += lasted
            elif not 0 <= lasted < GAP_SECONDS:
                self._width = 0.0
        return count
