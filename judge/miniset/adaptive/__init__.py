"""Estimate the full score from results on any tasks, and name the tasks that would tell most."""

import numpy as np

from judge.errors import InputError
from judge.estimate import Estimate
from judge.miniset.adaptive.belief import Belief
from judge.miniset.adaptive.curves import Curves
from judge.miniset.matrix import Floats, Indices, Matrix

__all__ = ["Curves", "estimate", "fit_curves", "pick"]


def fit_curves(matrix: Matrix, seed: int = 0, *, intervals: bool = True) -> Curves:
    """Learn from these agents' results. Without `intervals`, estimates have values only."""
    from judge.miniset.adaptive.fitting import fit

    if not np.isfinite(matrix.outcomes).any():
        raise InputError("There are no results to learn the tasks' curves from")
    return fit(matrix, seed, intervals)


def estimate(curves: Curves, outcomes: Floats) -> Estimate:
    """The full score. `outcomes` follows `curves.tasks`, with NaN for a task not done."""
    belief = _belief(curves, outcomes)
    if not curves.margins:
        return Estimate(value=belief.scores[0])
    (low,), (high,) = belief.bounds(curves.margins)
    return Estimate(value=belief.scores[0], low=low, high=high)


def pick(curves: Curves, outcomes: Floats, count: int = 1, costs: Floats | None = None) -> Indices:
    """Up to `count` tasks not yet done, the most telling first. `costs` divide a task's worth."""
    prices = np.ones(len(outcomes)) if costs is None else np.maximum(costs, 1e-12)
    return _belief(curves, outcomes).batch(max(count, 0), prices)


def _belief(curves: Curves, outcomes: Floats) -> Belief:
    if outcomes.shape != (len(curves.tasks),) or ((outcomes < 0) | (outcomes > 1)).any():
        wanted = f"an outcome from 0 to 1, or NaN, for each of the {len(curves.tasks)} tasks"
        raise InputError(f"Give {wanted}")
    return Belief(curves.profiles, curves.shares, outcomes[None])
