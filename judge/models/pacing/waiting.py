"""Waits that end when the run does."""

import threading
from collections import deque
from collections.abc import Callable

from judge.clock import pause
from judge.errors import RunStopped

_LOOK_SECONDS = 0.1


def sleep(seconds: float) -> None:
    """Raises `RunStopped` as soon as no one waits for the calling module."""
    if not pause(seconds):
        raise RunStopped("the run was stopped")


class Line:
    """Threads go in the order in which they came, so small requests never starve a large one."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._waiting: deque[threading.Condition] = deque()

    def wait(self, seconds_left: Callable[[], float], *, first: bool = False) -> None:
        """With `lock` held, wait to be at the front and for `seconds_left` to be none."""
        own = threading.Condition(self.lock)
        self._waiting.insert(0 if first else len(self._waiting), own)
        try:
            sleep(0)
            while (left := seconds_left() if self._waiting[0] is own else _LOOK_SECONDS) > 0:
                own.wait(min(left, _LOOK_SECONDS))
                sleep(0)
        finally:
            self._waiting.remove(own)
            self.wake()

    def wake(self) -> None:
        """With `lock` held, have the thread at the front look again."""
        if self._waiting:
            self._waiting[0].notify()
