"""Measure every run under some paths, one at a time."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from judge.errors import InputError
from judge.process.meter import Meter, measure
from judge.process.report import RunReport
from judge.process.rules import ToolRules
from judge.text import printable
from judge.trajectories import stream_trajectories
from judge.trajectories.reading import S
from judge.trajectories.selection import selected
from judge.trajectories.source import Source
from judge.trajectory import Step, Trajectory


class _Whole(list[Step]):
    add = list.append


@dataclass
class Tracing:
    """One reading of the logs. A file that cannot be read is noted, and stops nothing."""

    paths: Sequence[Path]
    rules: ToolRules
    required: Sequence[str] = ()
    format: str | None = None
    select: str | None = None
    timeline: bool = False
    skipped: list[dict[str, str]] = field(default_factory=list)
    """The `source` and `cause` of each."""

    def runs(self, whole: bool = False) -> Iterator[tuple[Trajectory, RunReport]]:
        """Each run with its report. It has its steps only if it is selected or `whole` is set."""
        if self.select is None and not whole:
            for run, meter in self._read(lambda: Meter(self.rules, self.required, self.timeline)):
                yield run, meter.report(run)
            return
        runs = self.whole_runs()
        for run in runs if self.select is None else [selected(runs, self.select, self._all)]:
            yield run, measure(run, self.rules, self.required, self.timeline)

    def whole_runs(self) -> Iterator[Trajectory]:
        """Each run with its steps, unmeasured."""
        return (run.model_copy(update={"steps": tuple(steps)}) for run, steps in self._read(_Whole))

    @property
    def _all(self) -> Source:
        return Source(self.paths[0], str(self.paths[0]) if len(self.paths) == 1 else "the logs")

    def _read(self, sink: Callable[[], S]) -> Iterator[tuple[Trajectory, S]]:
        found = False
        errors: list[InputError] = []
        seen: set[Path] = set()
        for path in {os.path.realpath(path): path for path in self.paths}.values():
            skip = partial(self._skip, path)
            try:
                for run in stream_trajectories(path, sink, skip, format=self.format, seen=seen):
                    found = True
                    yield run
            except InputError as error:
                errors.append(error)
                skip(error)
        if not found:
            # What ends the command is not also listed.
            self.skipped.pop()
            raise errors[-1]

    def _skip(self, path: Path, error: InputError) -> None:
        message, root = str(error), printable(str(path))
        at = message.find(": ", len(root) if message.startswith(root) else 0)
        source, cause = (message[:at], message[at + 2 :]) if at > 0 else (root, message)
        self.skipped.append({"source": source, "cause": cause})
