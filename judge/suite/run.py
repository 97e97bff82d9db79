"""Take a suite through as many rounds as it needs, and say how it went."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from judge.errors import InputError, RunStopped, WaitingForBatch
from judge.folders import is_inside, refuse_inside
from judge.jobs import Line, read_lines
from judge.models.batch_replies import REQUESTS, stamp, where_to_reply
from judge.store.database import FILE, Database
from judge.store.entry import Entry
from judge.store.reading import RUNS, StoredResults
from judge.store.writing import Listed, Store
from judge.suite.local import in_this_process
from judge.suite.settings import Item, Outcome, Round, Scheduler, Settings
from judge.text import counted
from judge.usage import Usage

log = logging.getLogger("judge.progress")
_RETRY_ROUNDS = 4
_POLL_SECONDS = 0.5


@dataclass
class SuiteRun:
    """One go at a suite. `paid` and `made` count only its own calls and verdicts."""

    settings: Settings
    items: Sequence[Item] = field(repr=False)
    paid: Usage = field(default_factory=Usage)
    made: int = 0
    stop: RunStopped | None = None
    """Why it ended early, if it did."""

    def entries(self) -> Iterator[Entry]:
        """An entry for each line, in order, read from the store one at a time."""
        with closing(StoredResults(Database(self.settings.out / FILE, writable=False))) as store:
            for item in self.items:
                gone = Entry(name=item.entry.name, problem="another run took it out of the suite")
                yield store.entry(item.entry.id) or gone

    def carry_out(
        self,
        scheduler: Scheduler = in_this_process,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> None:
        """Judge whatever is not up to date. A `RunStopped` is not raised, but left in `stop`."""
        with scheduler(self.settings) as judge:
            items = self.items
            while items:
                replies = self._replies()
                if items := self._settle(judge, items, on_outcome):
                    items = self._await(items, replies)

    def _settle(
        self, judge: Round, items: Sequence[Item], on_outcome: Callable[[Outcome], None]
    ) -> list[Item]:
        """Judge items, and again if a server or another process got in the way.

        Gives those that wait for a batch.
        """
        waiting: list[Item] = []
        retries = 0
        while items and not self.stop:
            calls, taken, failed = self.paid.calls, [], []
            for outcome in judge(items):
                self.paid += outcome.paid
                self.made += outcome.made
                self.stop = self.stop or outcome.stop
                on_outcome(outcome)
                waiting += [outcome.item] * (outcome.state == "waiting")
                taken += [outcome.item] * (outcome.state == "taken")
                failed += [outcome.item] * outcome.worth_retrying
            # A server that answered nothing in a whole round is not worth another.
            retries += bool(failed)
            items = taken + (failed if retries <= _RETRY_ROUNDS and self.paid.calls > calls else [])
            time.sleep(_POLL_SECONDS if taken else 0)
        return [] if self.stop else waiting

    def _await(self, items: Sequence[Item], replies: object) -> Sequence[Item]:
        """The items to take up again, once the `replies` are no longer as they were."""
        count = f"{len(items):,} of {counted(len(self.items), 'line')}"
        asked = f"{count} wait for replies to {where_to_reply(self.settings.batch or Path())}"
        if not self.settings.waits_in_rounds:
            self.stop = WaitingForBatch(asked)
            return []
        log.info("%s. Waiting for them.", asked.removesuffix(" and run this again."))
        while self._replies() == replies:
            time.sleep(_POLL_SECONDS)
        return items

    def _replies(self) -> dict[Path, object]:
        files = self.settings.batch.rglob("*.jsonl") if self.settings.batch else ()
        return {file: stamp(file) for file in files if file.name != REQUESTS}


def open_suite(settings: Settings, kind: type[Store] = Store) -> SuiteRun:
    """Read the suite's file, and enrol its lines in the store. Raises `InputError`."""
    lines = read_lines(settings.file)
    for workspace in {line.workspace for line in lines if line.workspace}:
        _refuse_to_write_in(workspace, settings)
    # A mistake in the options should leave no store behind.
    settings.judge()
    with closing(kind(settings.out)) as store:
        entries = store.enrol(settings.file, [_listed(line, store) for line in lines])
    return SuiteRun(settings, [Item(*pair) for pair in zip(lines, entries, strict=True)])


def _refuse_to_write_in(workspace: Path, settings: Settings) -> None:
    refuse_inside(workspace, settings.out, "--out")
    if settings.batch:
        refuse_inside(workspace, settings.batch, "--batch")
    if is_inside(saved := settings.out / RUNS, workspace):
        raise InputError(f"{saved}: results go here, but it holds {workspace}; name another --out")


def _listed(line: Line, store: Store) -> Listed:
    paths = (line.task_file, line.workspace, line.trajectory)
    identity = [path and store.relative(path) for path in paths], line.select_run
    return Listed(identity, line.task.name if line.task else None, line.agent)
