"""What each task costs to run."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from judge.errors import InputError
from judge.miniset.matrix import Floats, Matrix, mean_of
from judge.miniset.naming import matched
from judge.miniset.reading.columns import KEYS, costs_in, names_in
from judge.miniset.reading.gathering import safe_name
from judge.miniset.reading.runs import log
from judge.spreadsheet import Columns, read_tables
from judge.text import counted, listed

_COLUMNS = Columns({key: KEYS[key] for key in ("task", "cost")}, required=("task", "cost"))


def read_costs(path: Path, tasks: Sequence[str]) -> Floats:
    """A cost for each of `tasks`, from a table of `task` and `cost`."""
    given: dict[str, list[float]] = {}
    for table in read_tables(path, _COLUMNS):
        for task, cost in zip(names_in(table.column("task")), costs_in(table) or (), strict=False):
            if cost is not None:
                given.setdefault(safe_name(task), []).append(cost)
    found = {task: np.mean(given[name]) for name, task in matched(given, tasks).items()}
    if not any(found.values()):
        raise InputError(f"{path}: it gives no cost above 0 for a task such as {listed(tasks, 3)}")
    if lacking := [task for task in tasks if task not in found]:
        count = counted(len(lacking), "task")
        log.warning("%s: the median cost stands in for %s: %s", path, count, listed(lacking, 5))
    return _filled(np.array([found.get(task, np.nan) for task in tasks]))


def task_costs(matrix: Matrix) -> Floats | None:
    """The mean over the agents that have a cost for the task."""
    if matrix.costs is None or not (matrix.costs > 0).any():
        return None
    return _filled(mean_of(matrix.costs, 0))


def _filled(costs: Floats) -> Floats:
    return np.where(np.isnan(costs), np.nanmedian(costs), costs)
