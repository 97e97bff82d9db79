"""Hand lines to workers, a few at a time, and again where a worker has died.

dask would move a dead worker's tasks together, and blame them all for the next death. So each is
tied to one worker, and a line that was on a dead one then has a worker to itself.
"""

import logging
import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from queue import Empty

from distributed import Client, Future, KilledWorker
from distributed.protocol.pickle import dumps

from judge.errors import JudgeError, RunStopped
from judge.fingerprints import source_digest
from judge.suite.clerk import claim
from judge.suite.cluster.connection import anchored
from judge.suite.cluster.office import Office
from judge.suite.cluster.outpost import judge_line
from judge.suite.local import AHEAD, GRACE_SECONDS
from judge.suite.settings import Item, Outcome, Settings
from judge.suite.wire import Disconnected
from judge.userfile import UserFile

log = logging.getLogger("judge")
MOST_DEATHS = 3
_LOOK_SECONDS = 0.5


@dataclass(frozen=True)
class _Errand:
    item: Item
    worker: str
    future: Future
    claim: ExitStack


class Dispatch:
    """One suite's use of a cluster. Workers may come and go."""

    def __init__(self, client: Client, office: Office, settings: Settings) -> None:
        self._client, self._office, self._settings = client, office, settings
        self._shared = (office.name, source_digest("judge"), office.digest, dumps(settings))
        self._room = AHEAD * settings.judge().concurrency
        self._threads: dict[str, int] = {}
        self._looked, self._manned = -_LOOK_SECONDS, time.monotonic()
        self._waiting: deque[Item] = deque()
        self._out: dict[str, _Errand] = {}
        self._deaths: Counter[str] = Counter()
        self._stopped = False

    def round(self, items: Sequence[Item]) -> Iterator[Outcome]:
        """A `Round`."""
        self._waiting = deque(items)
        try:
            while self._out or (self._waiting and not self._stopped):
                yield from self._look()
                yield from self._hand_out()
                yield from self._collect()
        except Disconnected as lost:
            yield Outcome(items[0], "stopped", stop=lost)
        finally:
            self._wind_up()

    def _wind_up(self) -> None:
        """After Ctrl-C, replies that are about to come are worth a moment."""
        deadline = time.monotonic() + GRACE_SECONDS
        if self._out:
            self._office.stop(RunStopped("the suite was stopped"))
        for errand in list(self._out.values()):
            while not errand.future.done() and time.monotonic() < deadline:
                time.sleep(0.05)
            self._close(errand)

    def _look(self) -> Iterator[Outcome]:
        if (now := time.monotonic()) - self._looked < _LOOK_SECONDS:
            return
        self._looked, self._threads = now, self._workers()
        self._office.keep_only(self._threads)
        for errand in [e for e in self._out.values() if e.worker not in self._threads]:
            yield from self._bereaved(errand)
        if self._threads:
            self._manned = now
        elif now - self._manned > self._settings.patience:
            raise Disconnected("the cluster has no workers left; start some")

    def _workers(self) -> dict[str, int]:
        with suppress(Exception):
            if self._client.status == "running" and self._office.listening:
                return dict(self._client.nthreads())
        raise Disconnected("the connection to the scheduler broke; check that it is running")

    def _hand_out(self) -> Iterator[Outcome]:
        while self._waiting and not self._stopped and (worker := self._free(self._waiting[0])):
            item, held = self._waiting.popleft(), ExitStack()
            if not held.enter_context(claim(self._settings.out, item.entry)):
                yield Outcome(item, "taken")
                continue
            arguments = (*self._shared, dumps(anchored(item)))
            try:
                future = self._client.submit(judge_line, *arguments, workers=[worker], pure=False)
            except Exception as error:
                held.close()
                raise Disconnected(f"the connection to the scheduler broke ({error})") from None
            self._out[item.entry.id] = _Errand(item, worker, future, held)
            future.add_done_callback(self._office.news.put)

    def _free(self, item: Item) -> str | None:
        """The least busy worker, if it has room. A line under suspicion fills a worker."""
        loads = dict.fromkeys(self._threads, 0)
        for errand in self._out.values():
            loads[errand.worker] += self._weight(errand.item, errand.worker)
        if not loads:
            return None
        worker = min(loads, key=loads.__getitem__)
        return (
            worker if loads[worker] < (1 if self._deaths[item.entry.id] else self._room) else None
        )

    def _weight(self, item: Item, worker: str) -> int:
        if self._deaths[item.entry.id]:
            return self._room
        if self._settings.keywords.get("execute"):
            return -(-self._room // self._threads[worker])
        # A line stays open until its slowest requirement is decided, and must not idle the worker.
        return min(max(1, item.size), self._room // AHEAD)

    def _collect(self) -> Iterator[Outcome]:
        try:
            news = self._office.news.get(timeout=_LOOK_SECONDS)
        except Empty:
            return
        if isinstance(news, Outcome):
            if errand := self._out.get(news.item.entry.id):
                yield self._ended(errand, replace(news, item=errand.item))
            return
        for errand in [e for e in self._out.values() if e.future is news]:
            if news.status != "finished":
                yield from self._failed(errand)

    def _failed(self, errand: _Errand) -> Iterator[Outcome]:
        error = errand.future.exception() if errand.future.status == "error" else None
        # A worker that was cut off, or whose task dask gave up, is as good as dead.
        if error is None or isinstance(error, KilledWorker | Disconnected):
            yield from self._bereaved(errand)
        else:
            stop = _unfit(errand.worker, error)
            yield self._ended(errand, Outcome(errand.item, "stopped", stop=stop))

    def _ended(self, errand: _Errand, outcome: Outcome) -> Outcome:
        self._close(errand)
        if outcome.stop and not self._stopped:
            self._stopped = True
            self._office.stop(outcome.stop)
        return outcome

    def _bereaved(self, errand: _Errand) -> Iterator[Outcome]:
        item = errand.item
        self._workers()  # If it is the scheduler that is gone, the line is not to blame.
        self._deaths[item.entry.id] += 1
        log.warning("the worker %s is gone; others take up its lines", errand.worker)
        if self._deaths[item.entry.id] < MOST_DEATHS:
            self._close(errand)
            self._waiting.append(item)
            return
        cause = f"{MOST_DEATHS} workers died while judging it; see their logs, and their memory"
        problem = str(UserFile(self._settings.file, "").error(cause, item.line.place))
        self._office.store.withdraw(item.entry, problem)
        self._close(errand)
        yield Outcome(item, "bad", errors=(problem,))

    def _close(self, errand: _Errand) -> None:
        del self._out[errand.item.entry.id]
        errand.claim.close()
        with suppress(Exception):
            errand.future.release()


def _unfit(worker: str, error: BaseException) -> RunStopped:
    if isinstance(error, JudgeError):
        return RunStopped(f"the worker {worker} cannot judge: {error}")
    return RunStopped(
        f"the worker {worker} cannot judge ({error!r}); install the same release of agentic-judge "
        "and of Python on the scheduler and on every worker"
    )
