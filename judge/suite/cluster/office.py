"""The client's side: the one store and the one set of books, which all workers call."""

import logging
import os
import threading
import uuid
from collections.abc import Collection
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

from distributed import Client, Future

from judge.errors import CapReached, RunStopped
from judge.store.writing import Store
from judge.suite.cluster.mailbox import Mailbox
from judge.suite.inputs import settings_digest
from judge.suite.settings import Outcome, Settings
from judge.suite.wire import Branch, Word

_BEAT_SECONDS = 5.0


class Caller(NamedTuple):
    """One worker's part in one suite. `name` is also that of the queue that it listens to."""

    name: str
    worker: str


class Office:
    """Listens to the queue `name`, for a `Caller` with each request."""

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
        self._branches: dict[Caller, Branch] = {}
        self._present: dict[Caller, Mailbox] = {}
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
            for caller in [caller for caller in self._present if caller.worker not in workers]:
                self._branches[caller].dismiss()
                self._present.pop(caller).close()

    def stop(self, cause: RunStopped) -> None:
        """Let no more requests go."""
        # At the cap the books refuse every call, and replies that have come may become verdicts.
        if not isinstance(cause, CapReached):
            with self._lock:
                self._stopped = True
                for caller in self._present:
                    self._branches[caller].stop()

    def close(self) -> None:
        self._closed.set()
        self.keep_only(())
        self._inbox.hang_up()
        self._inbox.close()
        self.store.close()

    def _listen(self) -> None:
        with suppress(Exception):
            for caller, request in self._inbox.messages():
                (self._branches.get(caller) or self._admit(caller)).answer(request)
        self._closed.set()

    def _beat(self) -> None:
        while not self._closed.wait(_BEAT_SECONDS):
            for caller in self._present.copy():
                self._branches[caller].tell(Word("alive"))

    def _admit(self, caller: Caller) -> Branch:
        with self._lock:
            # A worker that starts again may have the address that it had.
            self.keep_only({other.worker for other in self._present} - {caller.worker})
            mailbox = Mailbox(self._client, caller.name)
            branch = self._branches[caller] = Branch(self._objects, mailbox.put)
            self._present[caller] = mailbox
            if self._stopped:
                branch.stop()
            if not self.listening:
                self.keep_only(())
            return branch
