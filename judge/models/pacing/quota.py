"""A limit that the user gave: so much a minute, spread evenly."""

import math
from collections import deque
from dataclasses import dataclass

MINUTE = 60.0
# A thread that wakes a little late must not push back everyone behind it.
_LATE_SECONDS = 0.05


def after(due: float, now: float, gap: float) -> float:
    """When the next request is due, if one that was `due` goes `now`."""
    return (due if now - due < _LATE_SECONDS else now) + gap


@dataclass
class Draw:
    """What one request took."""

    time: float
    amount: float


class Quota:
    """Even spacing suits servers that count by the second, and the window those that do not.

    No minute holds more than the limit, unless one request alone is larger.
    """

    def __init__(self, limit: float | None) -> None:
        self.limit = limit or math.inf
        self._window: deque[Draw] = deque()
        self._held = 0.0
        self._due = -math.inf

    def due(self, amount: float) -> float:
        """The first moment at which this much may be taken."""
        due, excess = self._due, self._held + amount - self.limit
        for draw in self._window:
            if excess <= 0:
                break
            due, excess = max(due, draw.time + MINUTE), excess - draw.amount
        return due

    def take(self, amount: float, now: float) -> Draw:
        """Count a request that goes now."""
        while self._window and self._window[0].time <= now - MINUTE:
            self._held -= self._window.popleft().amount
        self._window.append(draw := Draw(now, amount))
        self._held += amount
        self._due = after(self._due, now, self._seconds(amount))
        return draw

    def correct(self, draw: Draw, amount: float) -> None:
        """Put the server's count in place of our guess."""
        if draw.time >= self._window[0].time:
            self._held += amount - draw.amount
            self._due += self._seconds(amount) - self._seconds(draw.amount)
            draw.amount = amount

    def _seconds(self, amount: float) -> float:
        # A request above the limit has a minute to itself, and no more. Below one request a
        # minute, every request is such a one, and the limit is meant as it stands.
        return MINUTE * min(amount, max(self.limit, 1)) / self.limit
