"""The scheduler that shares a suite among forks of this process, since each can use one core.

A fork asks for one line at a time. It ends at once if the parent dies.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import cast

from judge.errors import JudgeError, RunStopped
from judge.models.choice import LOCAL
from judge.notices import plain_arguments
from judge.suite.local import in_this_process
from judge.suite.pipes import serve, to_parent
from judge.suite.settings import Item, Outcome, Round, Settings

log = logging.getLogger("judge")
_SHARE = 16
_MOST_FORKS = 8
_NEXT, _DONE = "next", "done"


@contextmanager
def on_every_core(lines: int, settings: Settings) -> Iterator[Round]:
    """With its number of lines given, a `Scheduler`. It forks only where that is of use."""
    if len(shares := _shares(lines, settings)) < 2:
        with in_this_process(settings) as judge:
            yield judge
        return
    with ExitStack() as stack:
        own = (replace(settings, keywords={**settings.keywords, "concurrency": n}) for n in shares)
        forks = [_fork(stack, each) for each in own]
        # All are told before any is waited for.
        books = settings.judge().preparation.pacer.books
        for process, _, wire in forks:
            stack.callback(process.terminate)
            stack.callback(serve(books, wire).stop)
        yield partial(_round, [pipe for _, pipe, _ in forks])


def _shares(lines: int, settings: Settings) -> list[int]:
    """Each fork's part of the concurrency. Limits, batches and local models need one process."""
    judge = settings.judge()
    made, allowance = judge.preparation, judge.preparation.pacer.allowance
    limited = allowance.capped or allowance.rpm or allowance.tpm
    local = any(member.name == LOCAL for member in made.court.members)
    if sys.platform != "linux" or limited or local or made.batch or made.running.on:
        return []
    # A fork with no line left would keep its part from the others.
    needed = min(judge.concurrency, lines) // _SHARE
    count = min(needed, len(os.sched_getaffinity(0)), _MOST_FORKS)
    return [(judge.concurrency + number) // count for number in range(count)]


def _fork(
    stack: ExitStack, settings: Settings
) -> tuple[multiprocessing.process.BaseProcess, Connection, Connection]:
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    our_wire, their_wire = context.Pipe()
    process = context.Process(target=_work, args=(settings, _Parent(theirs), their_wire))
    process.start()
    theirs.close()
    their_wire.close()
    stack.callback(process.join)
    return process, ours, our_wire


def _round(pipes: list[Connection], items: Sequence[Item]) -> Iterator[Outcome]:
    waiting, busy = deque(items), set(pipes)
    try:
        for pipe in pipes:
            pipe.send(_NEXT)
        while busy:
            pipe = cast(Connection, wait(busy)[0])
            if (message := pipe.recv()) == _NEXT:
                pipe.send(waiting.popleft() if waiting else None)
            elif message == _DONE:
                busy.remove(pipe)
            elif isinstance(message, Outcome):
                if message.stop:
                    waiting.clear()
                yield message
            elif isinstance(message, JudgeError):
                raise message
            else:
                log.handle(logging.makeLogRecord(message))
    except (EOFError, ConnectionError):
        cause = "one of the suite's processes was killed, perhaps for want of memory"
        raise RunStopped(f"{cause}; run this again, with a lower --concurrency") from None


class _Parent(logging.Handler):
    """The parent, as a fork sees it. It shows the warnings, so that each is shown once."""

    def __init__(self, pipe: Connection) -> None:
        super().__init__(logging.INFO)
        self.pipe, self._sending = pipe, threading.Lock()

    def tell(self, message: object) -> None:
        with self._sending:
            self.pipe.send(message)

    def next_item(self) -> Item | None:
        self.tell(_NEXT)
        return cast(Item | None, self.pipe.recv())

    def emit(self, record: logging.LogRecord) -> None:
        plain = plain_arguments(record)
        self.tell(
            {"name": record.name, "levelno": record.levelno, "msg": record.msg, "args": plain}
        )


def _work(settings: Settings, parent: _Parent, wire: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    log.handlers, log.propagate = [parent], False
    with suppress(EOFError, ConnectionError):
        try:
            with in_this_process(settings, to_parent(wire)) as judge:
                while parent.pipe.recv():
                    for outcome in judge(iter(parent.next_item, None)):
                        parent.tell(outcome)
                    parent.tell(_DONE)
        except JudgeError as error:
            parent.tell(error)


def _leave(number: int, frame: object) -> None:
    """After a signal to the whole group comes the parent's own, which must not cut this short."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
