"""The worker's side: one clerk for each suite, whose store and books are the client's."""

import logging
import os
import pickle
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import cast

from distributed import get_client, get_worker, secede

from judge.errors import InputError, RunStopped
from judge.fingerprints import source_digest
from judge.notices import plain_arguments
from judge.once import Once
from judge.store.writing import Enrolled, Store
from judge.suite.clerk import Clerk
from judge.suite.cluster.mailbox import Mailbox
from judge.suite.cluster.office import Caller
from judge.suite.settings import Item, Settings
from judge.suite.wire import Remote, Wire, bare

log = logging.getLogger("judge")
_GRACE_SECONDS = 60.0
_SILENCE_SECONDS = 60.0
_outposts: dict[tuple[str, str], Once] = {}


def judge_line(office: str, source: str, digest: str, settings: bytes, item: bytes) -> None:
    """A dask task. Its records come pickled, so that another release never tries to read them."""
    if source != source_digest("judge"):
        raise InputError("it has another release of agentic-judge; install the same everywhere")
    asked, worker = pickle.loads(settings), get_worker().address
    if not asked.keywords.get("execute"):
        # A line mostly waits for the model, so it need not hold one of the worker's threads.
        secede()
    once = _outposts.setdefault((office, worker), Once())
    wire = once("wire", lambda: _connect(office, worker))
    once("clerk", lambda: _Outpost(wire, asked, digest)).take(pickle.loads(item))


def _connect(office: str, worker: str) -> Wire:
    caller, client = Caller(f"{office}-{uuid.uuid4().hex}", worker), get_client()
    theirs, ours = Mailbox(client, office), Mailbox(client, caller.name)
    wire = Wire(lambda request: theirs.put((caller, request)), ours.messages())

    def until_it_ends() -> None:
        log.addHandler(relay := _Relay(wire))
        while not wire.ended.wait(1):
            if time.monotonic() - wire.last_heard > _SILENCE_SECONDS:
                ours.hang_up()
        log.removeHandler(relay)
        del _outposts[office, worker]
        ours.close()
        theirs.close()

    threading.Thread(target=until_it_ends, daemon=True).start()
    # The client must know of the wire in order to close it, even if nothing else is asked.
    wire.call("log", "debug", "%s has joined", worker)
    return wire


class _Outpost(Clerk):
    def __init__(self, wire: Wire, settings: Settings, digest: str) -> None:
        super().__init__(settings, cast(Store, Remote(wire, "store")), wire)
        self._wire = wire
        if self._digest != digest:
            raise InputError(
                "its model, endpoint, modules or profile are not the client's; "
                "give both the same packages, files and JUDGE_ variables"
            )
        wire.on_stop = lambda: self.stop(_GRACE_SECONDS)

    def take(self, item: Item) -> None:
        line = item.line
        for path in () if line.problem else filter(None, (line.workspace, line.trajectory)):
            if not os.path.exists(path) and self._wire.call("paths", "exists", path):
                raise InputError(f"it cannot see {path}; mount the work at the same path there")
        outcome = self.judge_line(item)
        # A task's result would stay here until it is fetched, and be lost if this worker died.
        self._wire.call("news", "put", replace(outcome, stop=outcome.stop and bare(outcome.stop)))

    @contextmanager
    def _claim(self, entry: Enrolled) -> Iterator[bool]:
        """The client holds it."""
        yield True


class _Relay(logging.Handler):
    """Shows a worker's warnings to the user."""

    def __init__(self, wire: Wire) -> None:
        super().__init__(logging.WARNING)
        self._wire, self._said = wire, set[str]()

    def handle(self, record: logging.LogRecord) -> bool:
        # A worker in the client's own process hears its relayed warning again.
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            with suppress(RunStopped):
                self._wire.call("log", "warning", str(record.msg), *plain_arguments(record))
        return True
