"""Calls from a worker, on this machine or another, to objects in the process that leads a suite."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Literal, NamedTuple, TypeVar

from judge.clock import Stopwatch, running
from judge.errors import JudgeError, RunStopped
from judge.models.pacing.books import Voucher

E = TypeVar("E", bound=JudgeError)


class Disconnected(RunStopped):
    """The other end is gone, or the way to it."""


def bare(error: E) -> E:
    """dask would send an error's causes with it, and they hold a server's unmasked words."""
    return type(error)(str(error))


class Request(NamedTuple):
    """A call of a method of the object that the leader knows as `target`."""

    number: int
    target: str
    method: str
    arguments: tuple[Any, ...]


class Word(NamedTuple):
    """What the leader says: how the request with this `number` ended, or something else.

    A voucher stays with the leader, and its `value` is the name that it has there.
    """

    kind: Literal["result", "voucher", "error", "alive", "stop", "bye"]
    number: int = 0
    value: Any = None


class Wire:
    """A worker's end. `on_stop` hears that the suite stops, or that the leader is gone."""

    def __init__(self, send: Callable[[Request], None], words: Iterator[Word]) -> None:
        self.on_stop: Callable[[], None] = lambda: None
        self.ended, self.last_heard = threading.Event(), time.monotonic()
        self._send, self._numbers = send, count(1)
        self._open: dict[int, Future[Word]] = {}
        threading.Thread(target=self._listen, args=(words,), daemon=True).start()

    def call(self, target: str, method: str, *arguments: object) -> Any:
        """What the method returns or raises. Raises `Disconnected` if the leader is gone."""
        answer = self._open[number := next(self._numbers)] = Future[Word]()
        if self.ended.is_set():
            raise Disconnected("the suite's own process is gone")
        whole = tuple(list(a) if isinstance(a, Iterator) else a for a in arguments)
        self._send(Request(number, target, method, whole))
        if (word := answer.result()).kind == "error":
            raise word.value
        return Remote(self, word.value) if word.kind == "voucher" else word.value

    def _listen(self, words: Iterator[Word]) -> None:
        for word in words:
            self.last_heard = time.monotonic()
            if word.kind == "bye":
                break
            if word.kind == "stop":
                self.on_stop()
            elif answer := self._open.pop(word.number, None):
                answer.set_result(word)
        self.ended.set()
        self.on_stop()
        while self._open:
            self._open.popitem()[1].set_exception(Disconnected("the suite's own process is gone"))


@dataclass(frozen=True)
class Remote:
    """Stands for one of the leader's objects."""

    wire: Wire
    target: str

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self.wire.call, self.target, method)


class Branch:
    """The leader's end of one worker's wire, which serves it `objects` by name."""

    def __init__(self, objects: Mapping[str, object], send: Callable[[Word], None]) -> None:
        self.gone = False
        self._objects, self._send = objects, send
        self._vouchers: dict[str, Voucher] = {}
        self._waits, self._lock = Stopwatch(), threading.Lock()

    def answer(self, request: Request) -> None:
        """In a thread of its own, since a call for a turn waits."""
        threading.Thread(target=self._answer, args=(request,), daemon=True).start()

    def tell(self, word: Word) -> None:
        with suppress(Disconnected):
            self._send(word)

    def stop(self) -> None:
        """Let no more of the worker's requests go. Replies on their way are still kept."""
        self._waits.abandoned.set()
        self.tell(Word("stop"))

    def dismiss(self) -> None:
        """Write off the worker's calls."""
        with self._lock:
            self.gone = True
            self._waits.abandoned.set()
            while self._vouchers:
                self._vouchers.popitem()[1].lose()
        self.tell(Word("bye"))

    def _answer(self, request: Request) -> None:
        running.set(self._waits)
        try:
            word = self._call(request)
        except JudgeError as error:
            word = Word("error", request.number, bare(error))
        except Exception as error:
            word = Word("error", request.number, RunStopped(f"the judge broke: {error!r}"))
        self.tell(word)

    def _call(self, request: Request) -> Word:
        if self.gone:
            raise Disconnected("this worker was taken for dead")
        target = self._objects.get(request.target) or self._vouchers[request.target]
        value = getattr(target, request.method)(*request.arguments)
        with self._lock:
            if request.method == Voucher.settle.__name__:
                self._vouchers.pop(request.target, None)
            if not isinstance(value, Voucher):
                return Word("result", request.number, value)
            self._vouchers[name := f"voucher {request.number}"] = value
            if self.gone:
                value.lose()
        return Word("voucher", request.number, name)
