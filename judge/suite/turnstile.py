"""The one way to the model for all the lines that a process has open."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from judge.errors import CapReached, ModelAccessError, ModelError, RunStopped
from judge.models.failure import Failure
from judge.store.database import StoreError

log = logging.getLogger("judge")
FAILURES_IN_A_ROW = 50
_PASSING = ("unreachable", "dropped", "busy", "limited", "slow")
_GRACE_SECONDS = 60.0
_LONGEST_PAUSE = 30.0


class ServerDown(RunStopped, ModelError):
    """So many calls in a row have failed that the rest of the suite would only fail too."""


def may_pass(error: ModelError) -> bool:
    """Whether a call failed in a way that a later one may not."""
    return isinstance(error.__context__, Failure) and error.__context__.kind in _PASSING


class Turnstile:
    """Lets `width` calls be in flight, holds them back in an outage, and lets none by once shut."""

    def __init__(self, width: int, patience: float) -> None:
        self.cause: RunStopped | None = None
        """Why it was shut."""
        self._places = threading.Semaphore(width)
        self._patience = patience
        self._state = threading.Condition()
        self._shut = threading.Event()
        self._in_flight = 0
        self._deadline = 0.0
        self._failures: dict[str, int] = {}
        self._answered: set[str] = set()
        self._down_since: dict[str, float] = {}

    @contextmanager
    def passage(self, server: str) -> Iterator[None]:
        """A place for one call. Raises the `cause` instead if the turnstile is shut."""
        with self._places:
            if (since := self._down_since.get(server)) is not None:
                self._shut.wait(min(1 + (time.monotonic() - since) / 4, _LONGEST_PAUSE))
            with self._counted():
                try:
                    yield
                except (ModelAccessError, CapReached, StoreError) as stop:
                    self.shut(stop)
                    raise
                except ModelError as error:
                    self._failed(server, error)
                    raise
                self._succeeded(server)

    def shut(self, cause: RunStopped, grace: float = _GRACE_SECONDS) -> None:
        """Let no more calls by. Those in flight are paid for, so they have `grace` seconds."""
        with self._state:
            deadline = time.monotonic() + grace
            self._deadline = min(self._deadline, deadline) if self.cause else deadline
            self.cause = self.cause or cause
            self._shut.set()
            self._state.notify_all()

    def drain(self) -> None:
        """Once it is shut, wait for the calls in flight."""
        with self._state:
            while self._in_flight and (left := self._deadline - time.monotonic()) > 0:
                self._state.wait(left)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        with self._state:
            if self.cause:
                raise type(self.cause)(str(self.cause))
            self._in_flight += 1
        try:
            yield
        finally:
            with self._state:
                self._in_flight -= 1
                self._state.notify_all()

    def _succeeded(self, server: str) -> None:
        with self._state:
            self._answered.add(server)
            self._failures.pop(server, None)
            self._down_since.pop(server, None)

    def _failed(self, server: str, error: ModelError) -> None:
        if not may_pass(error):
            return
        with self._state:
            self._failures[server] = self._failures.get(server, 0) + 1
            if self._failures[server] < FAILURES_IN_A_ROW:
                return
            # A server that never answered is more likely misnamed than restarting.
            patience = self._patience if server in self._answered else 0
            if patience and server not in self._down_since:
                log.warning("%s has stopped answering; trying it for %g s more", server, patience)
            since = self._down_since.setdefault(server, time.monotonic())
            if time.monotonic() - since >= patience:
                self.shut(ServerDown(f"call after call has failed. {error}"), grace=0)
