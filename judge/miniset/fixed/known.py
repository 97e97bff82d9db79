"""The known agents' results, made ready to fit on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit

from judge.miniset.fixed.population import Population
from judge.miniset.fixed.process import ProcessView
from judge.miniset.matrix import Floats, Indices, Matrix, mean_of

# A task that is nearly free must not be chosen for that alone.
_CHEAPEST = 0.1


def completed(outcomes: Floats) -> Floats:
    """Outcomes, with each gap filled by what the agent's ability and the task's ease suggest."""
    ran = np.isfinite(outcomes)
    if ran.all():
        return outcomes
    seen = np.nan_to_num(outcomes)
    ability, ease = np.zeros((len(ran), 1)), np.zeros((1, ran.shape[1]))
    for axis, effect in [(1, ability), (0, ease)] * 8:
        chance = expit(ability + ease) * ran
        slope = (seen - chance).sum(axis, keepdims=True) - 0.2 * effect
        effect += np.clip(slope / ((chance * (1 - chance)).sum(axis, keepdims=True) + 0.2), -1, 1)
    return np.where(ran, outcomes, expit(ability + ease))


def full_scores(matrix: Matrix) -> Floats:
    """Each agent's mean over all tasks. One that it did not run counts as it likely would go."""
    has_results = np.isfinite(matrix.outcomes).any(axis=1)
    return np.where(has_results, completed(matrix.outcomes).mean(axis=1), np.nan)


@dataclass(frozen=True)
class Known:
    """What a method may learn from. Methods share whatever is worked out here."""

    matrix: Matrix
    filled: Floats
    """The outcomes, with no gaps."""
    prices: Floats
    """What a task's worth is divided by. All are 1 unless cost is weighed."""

    @classmethod
    def of(cls, matrix: Matrix, cost_weight: float = 0) -> Self:
        """Leaves out agents that ran so little that their full score is mostly a guess."""
        counts = np.isfinite(matrix.outcomes).sum(axis=1)
        matrix = matrix.of(np.flatnonzero(counts > np.median(counts) / 5))
        return cls(matrix, completed(matrix.outcomes), _relative_costs(matrix) ** cost_weight)

    def only(self, rows: Indices) -> Self:
        """Some of the agents, with gaps filled from those alone."""
        matrix = self.matrix.of(rows)
        return type(self)(matrix, completed(matrix.outcomes), self.prices)

    @cached_property
    def scores(self) -> Floats:
        return np.asarray(self.filled.mean(axis=1))

    @cached_property
    def ran(self) -> Floats:
        """For each task, the share of the agents that ran it. It is never quite 0."""
        return np.asarray(np.isfinite(self.matrix.outcomes).mean(axis=0).clip(1e-6))

    @cached_property
    def population(self) -> Population:
        return Population.of(self.matrix.outcomes, self.scores)

    @cached_property
    def view(self) -> ProcessView:
        return ProcessView.of(self.matrix)


def _relative_costs(matrix: Matrix) -> Floats:
    costs = np.zeros(len(matrix.tasks)) if matrix.costs is None else mean_of(matrix.costs, 0)
    if not (costs > 0).any():
        return np.ones(len(costs))
    relative: Floats = np.nan_to_num(costs / np.median(costs[costs > 0]), nan=1)
    return relative.clip(_CHEAPEST)
