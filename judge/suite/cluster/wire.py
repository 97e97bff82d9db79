"""Calls from a worker to objects in the client, through queues on the scheduler."""

import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Literal, NamedTuple, TypeVar

from distributed import Client, Queue

from judge.errors import JudgeError, RunStopped

E = TypeVar("E", bound=JudgeError)
SILENCE_SECONDS = 60.0
"""After so long with no word from the client, a worker takes it for dead."""


class ClusterLost(RunStopped):
    """The scheduler, the client or every worker is gone."""


def bare(error: E) -> E:
    """dask would send an error's causes with it, and they hold a server's unmasked words."""
    return type(error)(str(error))


class Caller(NamedTuple):
    """One worker's part in one suite. `name` is also that of the queue that it listens to."""

    name: str
    worker: str


class Request(NamedTuple):
    """A call of a method of the object that the client knows as `target`."""

    caller: Caller
    number: int
    target: str
    method: str
    arguments: tuple[Any, ...]


class Word(NamedTuple):
    """What the client says: the outcome of the request with this `number`, or something else."""

    kind: Literal["result", "error", "alive", "stop", "bye"]
    number: int = 0
    value: Any = None


class Handle(NamedTuple):
    """A result that stays in the client, under this name."""

    target: str


class Mailbox:
    """A queue of Python objects."""

    def __init__(self, client: Client, name: str) -> None:
        self._queue = Queue(name, client)

    def put(self, message: object) -> None:
        """Raises `ClusterLost`."""
        data = pickle.dumps(message)
        try:
            self._queue.put(data)
        except Exception as error:
            raise ClusterLost(f"the connection to the scheduler broke ({error!r})") from None

    def messages(self) -> Iterator[Any]:
        """Each message, until one is None or the connection breaks."""
        with suppress(Exception):
            while (message := pickle.loads(self._queue.get())) is not None:
                yield message

    def close(self) -> None:
        with suppress(Exception):
            self._queue.close()


class Wire:
    """A worker's end. `on_stop` hears that the suite stops, or that the client is gone."""

    def __init__(self, client: Client, office: str, caller: Caller) -> None:
        self.on_stop: Callable[[], None] = lambda: None
        self.ended = threading.Event()
        self._caller, self._numbers = caller, count(1)
        self._office, self._own = Mailbox(client, office), Mailbox(client, caller.name)
        self._open: dict[int, Future[Any]] = {}
        self._heard = time.monotonic()
        for duty in (self._listen, self._watch):
            threading.Thread(target=duty, daemon=True).start()

    def call(self, target: str, method: str, *arguments: object) -> Any:
        """What the method returns or raises. Raises `ClusterLost` if the client is gone."""
        answer = self._open[number := next(self._numbers)] = Future[Any]()
        if self.ended.is_set():
            raise ClusterLost("the client is gone")
        whole = tuple(list(a) if isinstance(a, Iterator) else a for a in arguments)
        self._office.put(Request(self._caller, number, target, method, whole))
        value = answer.result()
        return Remote(self, value.target) if isinstance(value, Handle) else value

    def _listen(self) -> None:
        for word in self._own.messages():
            self._heard = time.monotonic()
            if word.kind == "bye":
                break
            if word.kind == "stop":
                self.on_stop()
            elif answer := self._open.pop(word.number, None):
                (answer.set_exception if word.kind == "error" else answer.set_result)(word.value)
        self._end()

    def _watch(self) -> None:
        while not self.ended.wait(1):
            if time.monotonic() - self._heard > SILENCE_SECONDS:
                with suppress(ClusterLost):
                    self._own.put(None)

    def _end(self) -> None:
        self.ended.set()
        self.on_stop()
        while self._open:
            self._open.popitem()[1].set_exception(ClusterLost("the client is gone"))
        self._own.close()
        self._office.close()


@dataclass(frozen=True)
class Remote:
    """Stands for an object in the client."""

    wire: Wire
    target: str

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self.wire.call, self.target, method)
