"""Judge one line at a time into the store, from any number of threads and processes."""

import logging
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import cast

from filelock import FileLock, Timeout

from judge.errors import CapReached, JudgeError, RunStopped, WaitingForBatch
from judge.hearing import Sitting
from judge.models.pacing.books import Books
from judge.preparation import Work
from judge.result import Result
from judge.saved import TRACES
from judge.schedule import OnResult
from judge.store.copies import unwritable
from judge.store.writing import Enrolled, Store
from judge.suite.docket import StoreDocket
from judge.suite.inputs import settings_digest
from judge.suite.ledger import Account
from judge.suite.settings import Item, Outcome, Settings
from judge.suite.turnstile import Turnstile
from judge.suite.wire import Remote, Wire
from judge.task import Task
from judge.userfile import UserFile

log = logging.getLogger("judge")
_LOCKS = ".locks"
_UNSETTLED = " unsettled"


class Clerk:
    """One process's judge and store. Raises `InputError` if either cannot be had.

    With a `wire`, its rate limits and its cap are those of the process at the other end.
    """

    def __init__(
        self, settings: Settings, store: Store | None = None, wire: Wire | None = None
    ) -> None:
        self._settings = settings
        self.judge = settings.judge()
        if wire:
            made = self.judge.preparation
            pacer = replace(made.pacer, books=cast(Books, Remote(wire, "books")))
            self.judge.preparation = replace(made, pacer=pacer)
        self._digest = settings_digest(self.judge.preparation, settings.keywords)
        self._store = store or Store(settings.out)
        self._turnstile = Turnstile(self.judge.concurrency, settings.patience)
        self._stops: set[threading.Event] = set()

    @property
    def stopped(self) -> bool:
        """Whether it will judge no more."""
        return self._turnstile.cause is not None

    def has_finished(self, item: Item) -> bool:
        """Whether a line has a result that stands unless its inputs have changed."""
        return not (self._store.inputs(item.entry) or _UNSETTLED).endswith(_UNSETTLED)

    def judge_line(self, item: Item, on_result: OnResult | None = None) -> Outcome:
        """Bring a line's entry up to date. Whatever goes wrong is in the outcome."""
        account = Account()
        try:
            with self._claim(item.entry) as claimed:
                outcome = self._try(item, account, on_result) if claimed else Outcome(item, "taken")
        except WaitingForBatch:
            outcome = Outcome(item, "waiting")
        except RunStopped as stop:
            self._turnstile.shut(stop)
            self._turnstile.drain()
            # At the cap, the other lines may still make verdicts of the replies that they have.
            if not isinstance(stop, CapReached):
                self.stop()
            outcome = Outcome(item, "stopped", stop=self._turnstile.cause)
        retry = account.worth_retrying and bool(outcome.errors)
        return replace(outcome, paid=account.paid, made=account.made, worth_retrying=retry)

    def stop(self, grace: float = 0) -> None:
        """End every open line. Replies that come within `grace` seconds are still kept."""
        self._turnstile.shut(RunStopped("the suite was stopped"), grace)
        for stop in self._stops.copy():
            stop.set()

    def close(self) -> None:
        """Let go of the store, once no line is open."""
        self._turnstile.drain()
        self._store.close()

    def _try(self, item: Item, account: Account, on_result: OnResult | None) -> Outcome:
        problem = item.line.problem
        try:
            if problem is None:
                return self._judge(item, account, on_result)
        except RunStopped:
            raise
        except Exception as error:
            log.debug("%s failed", item.line.place, exc_info=error)
            cause = str(error) if isinstance(error, JudgeError) else f"the judge broke: {error!r}"
            problem = str(UserFile(self._settings.file, "").error(cause, item.line.place))
        self._store.withdraw(item.entry, problem)
        return Outcome(item, "bad", errors=(problem,))

    def _judge(self, item: Item, account: Account, on_result: OnResult | None) -> Outcome:
        task, entry, store = item.line.task, item.entry, self._store
        assert task, "a line with no problem has a task"
        with self._stoppable() as stop:
            work, inputs = self._settings.take_up(item.line, self.judge.preparation, self._digest)
            if (before := store.inputs(entry)) == inputs.whole and store.is_whole(entry):
                return Outcome(item, "kept")
            if before and not before.startswith(inputs.whole):
                store.withdraw(entry)
            docket = StoreDocket(store, entry, task, inputs, self._turnstile, account)
            record = store.folder_of(entry.name) / TRACES
            sitting = Sitting(item.line.agent, on_result, record, docket, stop)
            result = self._hear(task, work, sitting)
        mark = inputs.whole if docket.settled else inputs.whole + _UNSETTLED
        store.finish(entry, task, result, docket.behind, mark)
        errors = tuple(r.reason for r in result.requirements if r.verdict == "error")
        return Outcome(item, "judged", errors=errors)

    def _hear(self, task: Task, work: Work, sitting: Sitting) -> Result:
        return self.judge.hear(task, work, sitting)

    @contextmanager
    def _stoppable(self) -> Iterator[threading.Event]:
        self._stops.add(stop := threading.Event())
        try:
            if self.stopped:
                raise RunStopped("the suite was stopped")
            yield stop
        finally:
            self._stops.discard(stop)

    def _claim(self, entry: Enrolled) -> AbstractContextManager[bool]:
        return claim(self._settings.out, entry)


@contextmanager
def claim(out: Path, entry: Enrolled) -> Iterator[bool]:
    """The system lets go of a file's lock when its holder dies, so none is ever stale."""
    lock = FileLock(out / _LOCKS / entry.id, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        pass
    except OSError as error:
        raise unwritable(out / _LOCKS, error) from None
    try:
        yield lock.is_locked
    finally:
        lock.release()
