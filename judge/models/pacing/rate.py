"""The limit that a server's 429s reveal. Time is an argument, so that this can be simulated.

A refusal pauses everyone. Requests then go a little below the rate that the server accepted since
the last pause, and speed up until the next: in a second at first, and more slowly each time.

A real limit does not refuse a rate that it has just accepted. A server that keeps doing so refuses
at random, and slowing down would gain nothing, so its 429s are left to each call's own retries.
"""

import math
from collections import deque

from judge.models.pacing.quota import MINUTE, after

_MARGIN = 0.9
_DEEPEST_CUT = 2
_KEPT = 0.85
_CAUTION_STEP = 3
_MOST_CAUTION_REQUESTS = 300
_CALM_REQUESTS = 50
_STRIKES = 3
_FIRST_TRUCE_REQUESTS = 1_000
_RECENT, _TOO_MANY = 24, 16
_SHORT_WAIT = 5.0
_FRUITLESS_PAUSES = 5


class Rate:
    """One server's apparent limit. `pause` is the first wait, where it names none, in seconds."""

    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._accepted: deque[float] = deque()
        """When each request went that has not been refused, since the pause before the last."""
        self._opened = self._reopened = self._next = -math.inf
        self._measured = math.inf
        self._floor = self._caution = 0.0
        """The least that the rate may be cut to, and the seconds in which it then doubles."""
        self._fruitless = self._strikes = 0
        self._tolerance = _STRIKES
        """The strikes after which 429s count as random. Signs of a real limit double it."""
        self._truce, self._next_truce = 0, _FIRST_TRUCE_REQUESTS
        """For how many more requests 429s count as random."""
        self._recent: deque[float] = deque(maxlen=_RECENT)

    def due(self, now: float) -> float:
        """The first moment at which a request may go."""
        return max(self._reopened, self._next + 1 / self._allowed(now))

    def sent(self, now: float) -> None:
        """Count a request. It stands as accepted unless it is reported as refused."""
        while self._accepted and self._accepted[0] < now - 2 * MINUTE:
            self._accepted.popleft()
        self._accepted.append(now)
        self._recent.append(now)
        self._next = after(self.due(now), now, 0)
        self._truce = max(0, self._truce - 1)

    def refused(self, sent: float, now: float, wait: float | None) -> None:
        """The request that went at `sent` got a 429, which may have named a `wait`."""
        if sent in self._accepted:
            self._accepted.remove(sent)
        if self._is_random(wait):
            return
        if sent >= self._reopened and not self._close(now):
            return
        step = self._pause * 2 ** min(max(0, self._fruitless - 1), 6)
        self._reopened = max(self._reopened, now + (step if wait is None else wait))
        self._measure()

    def _allowed(self, now: float) -> float:
        doublings = (max(0.0, now - self._reopened) / self._caution) ** 2 if self._caution else 0
        return _MARGIN * self._measured * math.exp2(min(doublings, 60))

    def _is_random(self, wait: float | None) -> bool:
        refused = len(set(self._recent).difference(self._accepted))
        if refused >= _TOO_MANY or (self._truce and (wait or 0) > _SHORT_WAIT):
            self._truce, self._next_truce = 0, _FIRST_TRUCE_REQUESTS
            self._tolerance = 2 * _STRIKES
        return self._truce > 0

    def _close(self, now: float) -> bool:
        """End the stretch since the last pause. False if another pause would be of no use."""
        accepted = sum(time >= self._reopened for time in self._accepted)
        if not accepted:
            self._fruitless += 1
            self._floor /= _DEEPEST_CUT if self._fruitless > 1 else 1
            return self._fruitless <= _FRUITLESS_PAUSES * (2 if self._caution else 1)
        early = self._allowed(now) < self._measured
        self._fruitless = 0
        if early or accepted >= _RECENT:
            self._strikes = max(0, self._strikes + (1 if early else -1))
        if self._strikes >= self._tolerance:
            self._truce, self._next_truce = self._next_truce, 2 * self._next_truce
            self._recent.clear()
            self._forget()
            return False
        if accepted >= _CALM_REQUESTS and now - self._reopened > 3 * self._caution:
            self._forget()
        self._floor = self._measured / _DEEPEST_CUT if early else self._reached(now)
        most = _MOST_CAUTION_REQUESTS / self._measured
        self._caution = max(4 * self._pause, min(_CAUTION_STEP * self._caution, most))
        self._opened = self._reopened
        return True

    def _reached(self, now: float) -> float:
        """Most of the rate that the last requests went at. A mean would undersell a steep climb."""
        last = [time for time in self._accepted if time >= self._reopened][-_RECENT // 2 :]
        if not self._caution or len(last) < _RECENT // 2:
            return 0
        return min(_KEPT * len(last) / max(now - last[0], 1e-3), _KEPT * self._allowed(now))

    def _measure(self) -> None:
        times = [time for time in self._accepted if time >= self._opened]
        if times and self._caution:
            seconds = max(self._reopened - times[0], 1e-3)
            self._measured = max(self._floor, len(times) / seconds)

    def _forget(self) -> None:
        self._measured, self._caution, self._strikes = math.inf, 0.0, 0
