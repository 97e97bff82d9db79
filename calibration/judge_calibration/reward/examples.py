"""What a reward model learns from, and the same as rows of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from judge.interval import numbered
from judge.reward.exchange import Exchange
from judge.reward.model import features_of
from judge.spreadsheet.spellings import folded
from judge.trace import Trace
from judge_calibration.statistics.agreement import Bools


class Labelled(NamedTuple):
    """A trace, and whether the requirement that it was made for is met.

    Or an agent's turn, and whether its user was content with it.
    """

    trace: Trace | Exchange
    passed: bool


class Preference(NamedTuple):
    """Two traces, of which the first shows the better work."""

    chosen: Trace
    rejected: Trace


Example = Labelled | Preference


def traces_in(example: Example) -> tuple[Trace | Exchange, ...]:
    """An example's one trace, or its two with the chosen first."""
    return (example.trace,) if isinstance(example, Labelled) else tuple(example)


@dataclass(frozen=True)
class Rows:
    """A row for each trace of each example. The last column is the intercept's."""

    names: Sequence[str]
    traces: Any
    good: Bools
    """Whether each trace passed, or was chosen."""
    owner: NDArray[np.intp]
    """Each trace's example."""
    margins: Any
    """A row for each example: times the weights, it is the log-odds that the example is right.

    That is a trace's row, negated if it failed, or the chosen row minus the rejected. So one loss
    is both the logistic loss and Bradley and Terry's.
    """
    is_pair: Bools
    groups: NDArray[np.intp]
    """Each example's task. Tasks that a pair joins count as one."""

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Self:
        """Measure every trace."""
        traces = [trace for example in examples for trace in traces_in(example)]
        sides = [(e.passed,) if isinstance(e, Labelled) else (True, False) for e in examples]
        good = np.array([side for both in sides for side in both], bool)
        owner = np.repeat(np.arange(len(examples)), [len(both) for both in sides])
        names, matrix = _matrix(traces)
        signed = sparse.csr_array((np.where(good, 1.0, -1.0), (owner, np.arange(len(traces)))))
        is_pair = np.bincount(owner) == 2
        return cls(names, matrix, good, owner, signed @ matrix, is_pair, _groups(traces, owner))


def _matrix(traces: Sequence[Trace | Exchange]) -> tuple[list[str], Any]:
    # A trace may stand in many pairs.
    found = {key: features_of(trace) for key, trace in {id(t): t for t in traces}.items()}
    names = sorted({name for one in found.values() for name in one})
    column = {name: at for at, name in enumerate(names)}
    rows, columns, values = [], [], []
    for row, trace in enumerate(traces):
        own = found[id(trace)]
        rows += [row] * (len(own) + 1)
        columns += [*(column[name] for name in own), len(names)]
        values += [*(feature.value for feature in own.values()), 1.0]
    return names, sparse.csr_array((values, (rows, columns)))


def _groups(traces: Sequence[Trace | Exchange], owner: NDArray[np.intp]) -> NDArray[np.intp]:
    tasks = numbered([folded(trace.task) for trace in traces])
    first = tasks[np.searchsorted(owner, owner)]
    size = int(tasks.max()) + 1
    links = sparse.csr_array((np.ones(len(tasks)), (first, tasks)), shape=(size, size))
    joined = connected_components(links, directed=False)[1]
    return numbered(joined[tasks[np.unique(owner, return_index=True)[1]]])
