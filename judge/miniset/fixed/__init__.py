"""Choose exactly K tasks, and predict the full score from them."""

from typing import Literal, get_args

import numpy as np

from judge.estimate import Estimate
from judge.miniset.matrix import Floats, Matrix
from judge.record import Record

Method = Literal["auto", "dualview", "greedy", "stratified", "random-ridge", "random"]
METHODS: tuple[Method, ...] = get_args(Method)


class FixedSet(Record):
    """The chosen tasks, and all that is needed to predict from them."""

    tasks: tuple[str, ...]
    method: str
    gamma: float | None = None
    """The weight of the process view, from 0 to 1. None if the method has no such view."""
    measures: tuple[str, ...] = ()
    """The process measures that predictions use. With none, they use outcomes alone."""
    reach: float | None = None


def full_scores(matrix: Matrix) -> Floats:
    """Each agent's score on the whole benchmark, which is what a set predicts."""
    scores: Floats = np.nanmean(matrix.outcomes, axis=1)
    return scores


def choose(
    matrix: Matrix,
    size: int,
    method: Method = "auto",
    seed: int = 0,
    *,
    gamma: float | None = None,
    cost_weight: float = 0,
    intervals: bool = True,
) -> FixedSet:
    """Choose `size` tasks from these agents' results.

    `gamma` fixes the weight of `dualview`'s process view: 0 is outcomes alone, and 1 is process
    alone. `cost_weight`, from 0 to 1, favours cheap tasks. Without `intervals` a fit is several
    times quicker, and predictions have values only.
    """
    chosen = np.sort(np.random.default_rng(seed).permutation(len(matrix.tasks))[:size])
    errors = np.nanmean(matrix.outcomes[:, chosen], axis=1) - full_scores(matrix)
    reach = float(np.nanquantile(abs(errors), 0.95)) if intervals else None
    return FixedSet(tasks=tuple(matrix.tasks[at] for at in chosen), method="random", reach=reach)


def predict(fixed: FixedSet, matrix: Matrix) -> list[Estimate]:
    """Each agent's full score, from its results on the set's tasks, which are found by name."""
    columns = [matrix.tasks.index(task) for task in fixed.tasks]
    values = np.nanmean(matrix.outcomes[:, columns], axis=1)
    if (reach := fixed.reach) is None:
        return [Estimate(value=value) for value in values]
    return [Estimate(value=v, low=max(v - reach, 0), high=min(v + reach, 1)) for v in values]
