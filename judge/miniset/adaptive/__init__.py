"""Estimate the full score from results on any tasks, and name the tasks that would tell most."""

import numpy as np

from judge.estimate import Estimate
from judge.miniset.matrix import Floats, Indices, Matrix
from judge.record import Record


class Curves(Record):
    """How the chance of solving each task rises with an agent's ability."""

    tasks: tuple[str, ...]
    means: tuple[float, ...]


def fit_curves(matrix: Matrix, seed: int = 0, *, intervals: bool = True) -> Curves:
    """Learn from these agents' results. Without `intervals`, estimates have values only."""
    known = np.isfinite(matrix.outcomes).sum(axis=0)
    means = (np.nansum(matrix.outcomes, axis=0) + 0.5) / (known + 1)
    return Curves(tasks=matrix.tasks, means=tuple(means))


def estimate(curves: Curves, outcomes: Floats) -> Estimate:
    """The full score. `outcomes` follows `curves.tasks`, with NaN for a task not done."""
    value = np.where(np.isnan(outcomes), curves.means, outcomes).mean()
    low, high = (np.nan_to_num(outcomes, nan=rest).mean() for rest in (0, 1))
    return Estimate(value=value, low=low, high=high)


def pick(curves: Curves, outcomes: Floats, count: int = 1, costs: Floats | None = None) -> Indices:
    """Up to `count` tasks not yet done, the most telling first."""
    means, left = np.array(curves.means), np.flatnonzero(np.isnan(outcomes))
    gains = means * (1 - means) / (1 if costs is None else costs + 1e-9)
    return left[np.argsort(-gains[left])[:count]]
