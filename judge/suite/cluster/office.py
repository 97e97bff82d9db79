"""The client's side: the one store and the one set of books, which all workers call."""

import logging
import os
import threading
import uuid
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

from distributed import Client, Future

from judge.clock import Stopwatch, running
from judge.errors import CapReached, JudgeError, RunStopped
from judge.models.pacing.books import Voucher
from judge.store.writing import Store
from judge.suite.cluster.wire import ClusterLost, Handle, Mailbox, Request, Word, bare
from judge.suite.inputs import settings_digest
from judge.suite.settings import Outcome, Settings

_BEAT_SECONDS = 5.0


@dataclass
class _Branch:
    """One worker, as the client knows it."""

    worker: str
    mailbox: Mailbox
    waits: Stopwatch = field(default_factory=Stopwatch)
    """Abandoning it ends the worker's waits for a turn."""
    vouchers: dict[str, Voucher] = field(default_factory=dict)
    gone: bool = False

    def tell(self, word: Word) -> None:
        with suppress(ClusterLost):
            self.mailbox.put(word)


class Office:
    """Answers each call in a thread of its own, since a call for a turn waits."""

    def __init__(self, client: Client, settings: Settings) -> None:
        made = settings.judge().preparation
        self.name = f"judge-{uuid.uuid4().hex}"
        self.digest = settings_digest(made, settings.keywords)
        self.store = Store(settings.out)
        self.news: SimpleQueue[Outcome | Future] = SimpleQueue()
        """Lines that have ended, and dask's tasks that have."""
        self._objects = {
            "news": self.news,
            "store": self.store,
            "books": made.pacer.books,
            "paths": os.path,
            "log": logging.getLogger("judge"),
        }
        self._client, self._inbox = client, Mailbox(client, self.name)
        self._branches: dict[str, _Branch] = {}
        self._lock, self._closed, self._stopped = threading.RLock(), threading.Event(), False
        for duty in (self._listen, self._beat):
            threading.Thread(target=duty, daemon=True).start()

    @property
    def listening(self) -> bool:
        """Whether workers' calls still reach it."""
        return not self._closed.is_set()

    def keep_only(self, workers: Collection[str]) -> None:
        """Write off the calls of every other worker."""
        with self._lock:
            for branch in self._branches.values():
                if branch.worker not in workers:
                    self._dismiss(branch)

    def stop(self, cause: RunStopped) -> None:
        """Let no more requests go. Replies that are on their way are still kept."""
        if isinstance(cause, CapReached):
            # The books refuse every call, and replies that have come may still become verdicts.
            return
        with self._lock:
            self._stopped = True
            for branch in self._present():
                branch.waits.abandoned.set()
                branch.tell(Word("stop"))

    def close(self) -> None:
        self._closed.set()
        self.keep_only(())
        with suppress(ClusterLost):
            self._inbox.put(None)
        self._inbox.close()
        self.store.close()

    def _listen(self) -> None:
        for request in self._inbox.messages():
            threading.Thread(target=self._answer, args=(request,), daemon=True).start()
        self._closed.set()

    def _beat(self) -> None:
        while not self._closed.wait(_BEAT_SECONDS):
            for branch in self._present():
                branch.tell(Word("alive"))

    def _present(self) -> list[_Branch]:
        return [branch for branch in self._branches.copy().values() if not branch.gone]

    def _answer(self, request: Request) -> None:
        with suppress(Exception):
            branch = self._branch(request)
            running.set(branch.waits)
            try:
                word = Word("result", request.number, self._call(request, branch))
            except JudgeError as error:
                word = Word("error", request.number, bare(error))
            except Exception as error:
                word = Word("error", request.number, RunStopped(f"the client broke: {error!r}"))
            branch.tell(word)

    def _call(self, request: Request, branch: _Branch) -> object:
        if branch.gone:
            raise ClusterLost("the client took this worker for dead")
        target = self._objects.get(request.target) or branch.vouchers[request.target]
        value = getattr(target, request.method)(*request.arguments)
        with self._lock:
            if request.method == Voucher.settle.__name__:
                branch.vouchers.pop(request.target, None)
            if not isinstance(value, Voucher):
                return value
            branch.vouchers[name := f"voucher {request.number}"] = value
            if branch.gone:
                value.lose()
        return Handle(name)

    def _branch(self, request: Request) -> _Branch:
        name, worker = request.caller
        with self._lock:
            if name not in self._branches:
                # A worker that starts again may have the address that it had.
                self.keep_only({other.worker for other in self._present()} - {worker})
                self._branches[name] = _Branch(worker, Mailbox(self._client, name))
                if self._stopped:
                    self._branches[name].waits.abandoned.set()
                if self._closed.is_set():
                    self._dismiss(self._branches[name])
            return self._branches[name]

    def _dismiss(self, branch: _Branch) -> None:
        if not branch.gone:
            branch.gone = True
            branch.waits.abandoned.set()
            while branch.vouchers:
                branch.vouchers.popitem()[1].lose()
            branch.tell(Word("bye"))
            branch.mailbox.close()
