"""The one boundary that every module call crosses."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, repeat
from queue import Empty, SimpleQueue
from typing import TypeVar, cast

from judge.clock import Stopwatch, running
from judge.errors import JudgeError, RunStopped
from judge.masking import mask

T = TypeVar("T")
log = logging.getLogger("judge")
_POLL_SECONDS = 0.05
_MESSAGE_CHARS = 600
_Answer = tuple[object, BaseException | None]
_Inbox = SimpleQueue[tuple[Callable[[], _Answer], SimpleQueue[_Answer]]]
# Starting a thread costs more than most module calls, so those that are free are used again.
_idle: list[_Inbox] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


@dataclass(frozen=True)
class Failure:
    """Why a module call gave nothing."""

    message: str


@dataclass(frozen=True)
class Boundary:
    """Applies a time limit to a call, and turns whatever goes wrong in it into a `Failure`."""

    seconds: float
    stop: threading.Event = field(default_factory=threading.Event)

    def call(self, slot: str, work: Callable[[], T]) -> T | Failure:
        """Run `work`, which calls a module and validates its output. Stops of the run pass."""
        stopwatch, answers = Stopwatch(), SimpleQueue[_Answer]()
        self._raise_if_stopped()
        _inbox().put((partial(copy_context().run, _run, work, stopwatch), answers))
        try:
            answer = self._awaited(answers, stopwatch)
        finally:
            stopwatch.abandoned.set()
        if answer is None:
            return Failure(f"{slot} gave no answer within {self.seconds:g} s")
        output, error = answer
        if error is None:
            return cast(T, output)
        if isinstance(error, RunStopped | KeyboardInterrupt):
            raise error
        log.debug("%s failed", slot, exc_info=error)
        cause = str(error) if isinstance(error, JudgeError) else f"{type(error).__name__}: {error}"
        return Failure(f"{slot} failed: {mask(cause)[:_MESSAGE_CHARS]}")

    def _awaited(self, answers: SimpleQueue[_Answer], stopwatch: Stopwatch) -> _Answer | None:
        # Hundreds of calls may be waiting for a model, so a long wait is looked in on less.
        polls = chain([_POLL_SECONDS], repeat(5 * _POLL_SECONDS))
        while True:
            with suppress(Empty):
                return answers.get(timeout=next(polls))
            self._raise_if_stopped()
            if stopwatch.seconds > self.seconds:
                return None

    def _raise_if_stopped(self) -> None:
        if self.stop.is_set():
            raise RunStopped("the run was stopped")


def expect(kind: type[T], output: object) -> T:
    """A module's output, if it is of the type that its protocol promises."""
    if not isinstance(output, kind):
        raise TypeError(f"it returned {type(output).__name__}, not {kind.__name__}")
    return output


def _inbox() -> _Inbox:
    with suppress(IndexError):
        return _idle.pop()
    # Python cannot kill a thread. One that hangs is abandoned, and must not delay the exit.
    threading.Thread(target=_serve, args=(inbox := _Inbox(),), daemon=True).start()
    return inbox


def _serve(inbox: _Inbox) -> None:
    while True:
        call, answers = inbox.get()
        answer = call()
        _idle.append(inbox)
        answers.put(answer)
        # An idle thread must not keep a workspace's documents in memory.
        del call, answer, answers


def _run(work: Callable[[], object], stopwatch: Stopwatch) -> _Answer:
    running.set(stopwatch)
    try:
        return work(), None
    except BaseException as error:  # A module's sys.exit() is a failure like any other.
        return None, error
