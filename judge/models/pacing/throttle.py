"""When the next request to one model may go, for all threads together."""

import logging
import time
from contextvars import ContextVar
from typing import Protocol

from judge.errors import ModelAccessError
from judge.models.pacing.quota import MINUTE, Draw, Quota
from judge.models.pacing.rate import Rate
from judge.models.pacing.waiting import Line
from judge.once import Once

log = logging.getLogger("judge")


class Gate(Protocol):
    """What each of one call's HTTP attempts passes."""

    def enter(self) -> None:
        """Wait until the attempt may go. Raises `RunStopped`."""

    def refused(self, wait: float | None) -> None:
        """The attempt got a 429, which may have named the seconds to wait."""

    def denied(self, message: str) -> None:
        """The key was refused, or the like, so no other call need try."""


gate: ContextVar[Gate] = ContextVar("gate")
"""The gate of the call in progress. It reaches an endpoint through any model that wraps one."""


class Throttle:
    """The user's limits, and the server's. `pause` is the first wait after a 429, in seconds."""

    def __init__(self, rpm: float | None = None, tpm: float | None = None, pause: float = 0.25):
        self._requests, self._tokens, self._rate = Quota(rpm), Quota(tpm), Rate(pause)
        self._line = Line()
        self._denial, self._denied_until = "", 0.0
        self._once = Once()

    def take(self, tokens: int, *, again: bool) -> Draw:
        """Wait for a request's turn. One that is sent `again` has queued once already."""
        if tokens > self._tokens.limit:
            message = "a request of about %d tokens is above --tpm; such requests go one a minute"
            self._once("large", lambda: log.warning(message, tokens))
        with self._line.lock:
            self._line.wait(lambda: self._seconds_left(tokens), first=again)
            now = time.monotonic()
            self._requests.take(1, now)
            self._rate.sent(now)
            return self._tokens.take(tokens, now)

    def refuse(self, draw: Draw, wait: float | None) -> None:
        """Slow down after a 429."""
        with self._line.lock:
            self._rate.refused(draw.time, time.monotonic(), wait)

    def correct(self, draw: Draw, tokens: int) -> None:
        """Count what a request really took."""
        with self._line.lock:
            self._tokens.correct(draw, tokens)

    def deny(self, message: str) -> None:
        """Let nothing go for a minute. That ends any run, and a service can still recover."""
        with self._line.lock:
            if (now := time.monotonic()) >= self._denied_until:
                self._denial, self._denied_until = message, now + MINUTE

    def _seconds_left(self, tokens: int) -> float:
        now = time.monotonic()
        if now < self._denied_until:
            raise ModelAccessError(self._denial)
        return max(self._requests.due(1), self._tokens.due(tokens), self._rate.due(now)) - now


class Turn:
    """One call's `Gate` at a throttle."""

    def __init__(self, throttle: Throttle, tokens: int = 0) -> None:
        self._throttle, self._tokens = throttle, tokens
        self._draw: Draw | None = None

    def enter(self) -> None:
        self._draw = self._throttle.take(self._tokens, again=self._draw is not None)

    def refused(self, wait: float | None) -> None:
        if self._draw:
            self._throttle.refuse(self._draw, wait)

    def denied(self, message: str) -> None:
        self._throttle.deny(message)

    def used(self, tokens: int) -> None:
        """The last attempt took so many tokens."""
        if self._draw:
            self._throttle.correct(self._draw, tokens)
