"""What any process needs in order to judge a suite's lines, and what it answers."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from judge.errors import RunStopped
from judge.jobs import Line
from judge.judging import Judge
from judge.preparation import Preparation, Work
from judge.store.writing import Enrolled
from judge.suite.inputs import Inputs
from judge.trajectories import load_trajectory
from judge.usage import Usage


@dataclass(frozen=True)
class Settings:
    """Plain data that can be pickled. `keywords` are `Judge`'s.

    `patience` is how many seconds to wait for a server that has stopped answering.
    """

    file: Path
    out: Path
    keywords: Mapping[str, Any] = field(default_factory=dict)
    patience: float = 60

    @property
    def batch(self) -> Path | None:
        """The batch folder, if there is one."""
        folder = self.keywords.get("batch")
        return Path(folder) if folder else None

    @property
    def waits_in_rounds(self) -> bool:
        """Whether `wait` means going through the lines again, and not keeping each one open.

        Only a running app is worth keeping open while its requests wait.
        """
        asked = self.keywords.get
        return bool(asked("wait") and self.batch and not asked("execute"))

    @property
    def most_open(self) -> int:
        """How many lines one process may have open. Under `execute`, each has a sandbox."""
        return min(4, os.cpu_count() or 1) if self.keywords.get("execute") else 1_000

    def judge(self, kind: type[Judge] = Judge) -> Judge:
        """A new judge. Raises `InputError`."""
        return kind(**{**self.keywords, **({"wait": False} if self.waits_in_rounds else {})})

    def take_up(self, line: Line, made: Preparation, digest: str) -> tuple[Work, Inputs]:
        """Open a line's work, and hash it. `digest` is the judge's own hash."""
        assert line.task, "a line with no problem has a task"
        hide = filter(None, (self.file, line.task_file, line.trajectory))
        logged = line.trajectory and load_trajectory(line.trajectory, line.select_run)
        work = made.open(line.workspace, logged, list(hide))
        return work, Inputs(line.task, work, made, digest)


@dataclass(frozen=True)
class Item:
    """A line, and its entry in the store."""

    line: Line
    entry: Enrolled

    @property
    def size(self) -> int:
        """How many requirements it has."""
        return len(self.line.task.requirements) if self.line.task else 0


@dataclass(frozen=True)
class Outcome:
    """What became of an item. Its result is in the store.

    It was `judged`, `kept` as it stood, found `bad`, left `waiting` for a batch, `taken` by
    another process, or `stopped` by `stop`, which ends the suite.
    """

    item: Item
    state: Literal["judged", "kept", "bad", "waiting", "taken", "stopped"]
    paid: Usage = field(default_factory=Usage)
    made: int = 0
    """New verdicts."""
    errors: tuple[str, ...] = ()
    """Why it is bad, or the reason of each verdict that is an `error`."""
    worth_retrying: bool = False
    """An error came from a failure of the server that may pass."""
    stop: RunStopped | None = None


Round = Callable[[Sequence[Item]], Iterator[Outcome]]
"""Judges items in any order. After a `stopped` outcome it starts no more of them."""
Scheduler = Callable[[Settings], AbstractContextManager[Round]]
"""Sets up workers, each with one `Clerk`, that last for all of a suite's rounds."""
