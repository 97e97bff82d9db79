"""When to try a request again, and when a server is not worth the wait."""

import random
from collections.abc import Callable
from typing import TypeVar, cast

from tenacity import RetryCallState, Retrying, retry_if_exception_type

from judge.models.failure import Failure, Kind
from judge.models.pacing.waiting import sleep

T = TypeVar("T")

LONGEST_WAIT = 120.0
_ATTEMPTS: dict[Kind, int] = {"unreachable": 3, "slow": 2, "dropped": 6, "busy": 6, "limited": 6}
_PASSING = ("dropped", "busy", "limited")
_OUTAGES = ("unreachable", *_PASSING)
# If a third of requests fail, one call in 700 fails six times running, and one in 60,000 ten.
_ATTEMPTS_IF_UP = 10
_MOST_ATTEMPTS = 30
# Pauses stop doubling here. Limits are counted by the minute, and their pauses must outlast one.
_DOUBLINGS, _DOUBLINGS_IF_LIMITED = 2, 6


class Retries:
    """One server's retry policy, shared by all threads.

    Once a call has spent its retries on an outage, later calls get one attempt each, until the
    server answers again.
    """

    def __init__(self, backoff: float) -> None:
        self.backoff = backoff
        self.answers = 0
        self.down = False

    def __call__(self, send: Callable[[], T]) -> T:
        """The result of `send`, or its last `Failure`."""
        call, worth_it = _Call(self), retry_if_exception_type(Failure)
        retrying = Retrying(sleep, call.stop, call.wait, worth_it, reraise=True)
        try:
            result = retrying(send)
        except Failure as failure:
            self.down = failure.kind in _OUTAGES and not call.others_answered
            raise
        self.down, self.answers = False, self.answers + 1
        return result


class _Call:
    """One call's attempts. A failure does not count while other calls are getting through."""

    def __init__(self, server: Retries) -> None:
        self._server = server
        self._first = self._seen = server.answers
        self._failures = 0

    @property
    def others_answered(self) -> bool:
        return self._server.answers > self._first

    def stop(self, state: RetryCallState) -> bool:
        failure, server = _failure(state), self._server
        passing = failure.kind in _PASSING
        self._failures += not (passing and server.answers > self._seen)
        self._seen = server.answers
        if server.down and failure.kind in _OUTAGES and failure.wait is None:
            return True
        patient = passing and (server.answers or (failure.kind, failure.wait) == ("limited", None))
        spent = self._failures >= (_ATTEMPTS_IF_UP if patient else _ATTEMPTS.get(failure.kind, 1))
        return spent or state.attempt_number >= _MOST_ATTEMPTS or (failure.wait or 0) > LONGEST_WAIT

    def wait(self, state: RetryCallState) -> float:
        failure, backoff = _failure(state), self._server.backoff
        unsaid = (failure.kind, failure.wait) == ("limited", None)
        # Tenacity asks for the pause before it asks whether to stop, so this one is not counted.
        doublings = min(self._failures, _DOUBLINGS_IF_LIMITED if unsaid else _DOUBLINGS)
        # Jitter keeps the threads that failed together from coming back together.
        return max(failure.wait or 0, backoff * 2.0**doublings) + backoff * random.random()


def _failure(state: RetryCallState) -> Failure:
    assert state.outcome is not None
    return cast(Failure, state.outcome.exception())
