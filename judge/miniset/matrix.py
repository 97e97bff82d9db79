"""Agents' results on a benchmark's tasks, as every method takes them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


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
