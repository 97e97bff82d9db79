"""Read agents' results, from wherever they are kept."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from judge.errors import InputError
from judge.folders import Location
from judge.miniset.matrix import Matrix
from judge.miniset.reading.costs import read_costs
from judge.miniset.reading.gathering import Results, gather
from judge.miniset.reading.long import LONG, long_runs
from judge.miniset.reading.runs import Runs
from judge.miniset.reading.wide import WIDE, wide_runs
from judge.spreadsheet import read_tables
from judge.text import listed

if TYPE_CHECKING:
    from judge.profiling.grouping import By

__all__ = ["Given", "Reading", "Results", "load_matrix", "results_of"]

Given = Location | Iterable[Location] | Matrix | Results
"""Where results are kept, or results that have been read."""

_TABLES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods")
_SHAPES = '. Give agent, task and outcome, or a wide table that starts with "agent" or "task"'


@dataclass(frozen=True)
class Reading:
    """How to read results."""

    outcomes: Iterable[Location] = ()
    """Tables of outcomes, for logs that hold none."""
    costs: Location | None = None
    """A table of `task` and `cost`, which stands in place of the results' own costs."""
    by: "By" = "auto"
    """What makes logs one agent's, as in `judge profile`."""
    process: bool = True
    """Whether to keep process measures."""
    agent: str | None = None
    """Whose results they are, where they do not say."""
    tasks: Collection[str] = ()
    """The benchmark's tasks, where they are known already. The results are then a new agent's."""

    def read(self, *paths: Location) -> Results:
        """The results in tables, stores, and folders or archives of logs."""
        results = gather(list(self._parts(map(Path, paths))), listed(map(str, paths), 3))
        matrix = results.matrix
        if not self.process:
            matrix = replace(matrix, measures=(), process=None)
        if self.costs is not None and matrix.tasks:
            costs = read_costs(Path(self.costs), matrix.tasks)
            matrix = replace(matrix, costs=np.tile(costs, (len(matrix.agents), 1)))
        return replace(results, matrix=matrix)

    def _parts(self, paths: Iterable[Path]) -> Iterator[Runs]:
        logs = []
        for path in {os.path.realpath(path): path for path in paths}.values():
            unnamed = self.agent or (path.stem or "new agent" if self.tasks else None)
            if _is_table(path):
                yield from self._tables(path, unnamed)
                continue
            from judge.miniset.reading.judged import judged_entries, judged_runs

            if (entries := judged_entries(path)) is None:
                logs.append(path)
            else:
                yield judged_runs(path, entries, unnamed)
        if logs:
            from judge.miniset.reading.logs import logged_runs

            yield logged_runs(logs, list(map(Path, self.outcomes)), self.by, self.agent)
        elif self.outcomes:
            raise InputError("--outcomes goes with logs, and these results are not logs")

    def _tables(self, path: Path, unnamed: str | None) -> list[Runs]:
        if self.tasks and os.path.isfile(path) and not os.path.getsize(path):
            return []
        try:
            tables = read_tables(path, LONG)
        except InputError as not_long:
            try:
                tables = read_tables(path, WIDE)
            except InputError:
                lacks_column = "no column is headed" in str(not_long)
                raise InputError(f"{not_long}{_SHAPES if lacks_column else ''}") from None
            return [wide_runs(table, self.tasks) for table in tables]
        return [long_runs(table, unnamed) for table in tables]


def _is_table(path: Path) -> bool:
    if os.path.isdir(path):
        return False
    if path.suffix.lower() in _TABLES or not os.path.isfile(path):
        return True
    from judge.profiling.run import bare
    from judge.store import is_store

    return bare(path.name) == path.name and not is_store(path)


def results_of(given: Given, reading: Reading | None = None) -> Results:
    """Read what has not been read yet."""
    if isinstance(given, Matrix | Results):
        return Results(given) if isinstance(given, Matrix) else given
    paths = (given,) if isinstance(given, str | os.PathLike) else given
    return (reading or Reading()).read(*paths)


def load_matrix(
    *paths: Location, outcomes: Location | None = None, costs: Location | None = None
) -> Matrix:
    """The results in tables, stores or logs, with agents and tasks sorted by name."""
    return Reading([outcomes] if outcomes else (), costs).read(*paths).matrix
