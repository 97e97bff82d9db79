"""Agents' results on a benchmark's tasks, as every method takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def mean_of(values: Floats, axis: int, otherwise: float = np.nan) -> Floats:
    """The mean of what is not missing."""
    counts = np.isfinite(values).sum(axis)
    return np.where(counts > 0, np.nansum(values, axis) / np.maximum(counts, 1), otherwise)


@dataclass(frozen=True)
class Matrix:
    """A row for each agent and a column for each task. What is missing is NaN, never 0."""

    agents: tuple[str, ...]
    tasks: tuple[str, ...]
    outcomes: Floats
    """From 0 to 1: the mean over trials."""
    measures: tuple[str, ...] = ()
    process: Floats | None = None
    """Agents by tasks by `measures`."""
    costs: Floats | None = None
    """What each run cost."""

    def of(self, rows: Indices) -> Self:
        """Some of the agents alone."""
        return replace(
            self,
            agents=tuple(self.agents[row] for row in rows),
            outcomes=self.outcomes[rows],
            process=None if self.process is None else self.process[rows],
            costs=None if self.costs is None else self.costs[rows],
        )

    def on(self, tasks: Sequence[str]) -> Self:
        """These tasks alone, in this order. One that it lacks is missing for every agent."""
        places = {task: at for at, task in enumerate(self.tasks)}
        columns = np.array([places.get(task, len(self.tasks)) for task in tasks], np.intp)

        def taken(values: Floats) -> Floats:
            blank = np.full((len(values), 1, *values.shape[2:]), np.nan)
            return np.concatenate([values, blank], axis=1).take(columns, axis=1)

        return replace(
            self,
            tasks=tuple(tasks),
            outcomes=taken(self.outcomes),
            process=None if self.process is None else taken(self.process),
            costs=None if self.costs is None else taken(self.costs),
        )
