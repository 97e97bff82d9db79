"""Ways of choosing tasks that need no gradient."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy.special import expit

from judge.miniset.fixed.known import Known
from judge.miniset.fixed.ridge import INTERCEPT
from judge.miniset.matrix import Floats, Indices

# Past this many tasks, which one comes next hardly matters, and several are added at a time.
_SINGLY = 40
# Scores this close are all but tied.
_CLOSE = 0.02


def at_random(known: Known, size: int, seed: int) -> Indices:
    """Any tasks."""
    return np.random.default_rng([seed, 2]).permutation(len(known.prices))[:size]


def stratified(known: Known, size: int, seed: int) -> Indices:
    """One task at random from each of `size` bands of difficulty."""
    order, rng = (
        np.argsort(known.filled.mean(axis=0), kind="stable"),
        np.random.default_rng([seed, 2]),
    )
    edges = np.arange(size + 1) * len(order) // size
    return order[rng.integers(edges[:-1], edges[1:])]


def greedy(known: Known, size: int) -> Indices:
    """Add whichever task most lowers the leave-one-out error of ridge regression."""
    columns, scores = known.filled - known.filled.mean(axis=0), known.scores - known.scores.mean()
    inverse, chosen = np.linalg.inv(np.eye(len(scores)) + INTERCEPT), list[int]()
    through = inverse @ columns
    while len(chosen) < size:
        duals, own = inverse @ scores, inverse.diagonal()
        shares = through / (1 + (columns * through).sum(axis=0))
        errors = (duals[:, None] - shares * (duals @ columns)) / (own[:, None] - shares * through)
        gains = ((duals / own) ** 2).sum() - (errors**2).sum(axis=0)
        prices = known.prices / known.ran
        new = _next(np.where(gains > 0, gains / prices, gains * prices), chosen, size)
        added = through[:, new]
        update = np.linalg.solve(np.eye(len(new)) + columns[:, new].T @ added, added.T)
        inverse, through = inverse - added @ update, through - added @ (update @ columns)
        chosen += new
    return np.array(chosen)


def _next(gains: Floats, chosen: list[int], size: int) -> list[int]:
    count = 1 if len(chosen) < _SINGLY else min(len(chosen) // 3, size - len(chosen))
    gains[chosen] = -np.inf
    return [int(task) for task in np.argsort(-gains, kind="stable")[:count]]


@dataclass(frozen=True)
class Covariance:
    """How tasks vary with each other and with the target, among real and smoothed agents."""

    deviations: Floats
    extra: Floats
    """Each task's variance beyond what `deviations` show."""
    with_target: Floats
    prices: Floats
    _rows: dict[int, Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, known: Known, real: float = 0, caution: float = 0, rank: float = 0) -> Self:
        """By default, among the smoothed agents alone.

        `real` is the weight of results as they fell. `caution` adds noise to every task, so that
        none is chosen for a chance fit with the others. `rank` is the share of the target that is
        an agent's rank, which favours tasks that tell apart agents with close scores.
        """
        smooth, count = known.population.chances(), len(known.scores)
        ran = np.isfinite(known.matrix.outcomes)
        agents = np.vstack([np.where(ran, known.filled, smooth), smooth])
        weights = np.repeat([real, 1 - real], count) / count
        luck = (smooth * (1 - smooth) * (1 - real * ran)).mean(axis=0) * known.population.noise
        # A task that few ran is poorly known, and a new agent may well lack it too.
        doubt = caution * known.population.noise / np.sqrt(count) / known.ran
        doubt += luck * (1 / known.ran - 1)
        centred = agents - weights @ agents
        with_target = weights * _target(
            agents.mean(axis=1), known.scores, rank
        ) @ centred + luck / len(luck)
        return cls(
            centred * np.sqrt(weights)[:, None], luck + doubt + 1e-6, with_target, known.prices
        )

    def search(self, size: int) -> Indices:
        """The tasks that leave least of the target's variance: added greedily, then swapped."""
        chosen, variances = list[int](), (self.deviations**2).sum(axis=0) + self.extra
        while len(chosen) < size:
            _, _, left, shared = self._given(chosen, variances)
            chosen += _next(shared**2 / left / self.prices, chosen, size)
        for _ in range(2 * size if size <= 2 * _SINGLY else 0):
            if not (swap := self._best_swap(chosen, variances)):
                break
            chosen[swap[0]] = swap[1]
        return np.array(chosen)

    def _best_swap(self, chosen: list[int], variances: Floats) -> tuple[int, int] | None:
        inverse, regressions, left, shared = self._given(chosen, variances)
        weights, own = (inverse @ self.with_target[chosen])[:, None], inverse.diagonal()[:, None]
        gains = (shared + weights / own * regressions) ** 2 / (left + regressions**2 / own)
        net = gains / self.prices - weights**2 / own / self.prices[chosen, None]
        net[:, chosen] = 0
        place, task = divmod(int(net.argmax()), len(left))
        return (place, task) if net[place, task] > 1e-12 else None

    def _given(self, chosen: list[int], variances: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Condition on some tasks.

        Gives the inverse of their covariance, each task's regression on them, the variance that
        it has left, and the covariance that it has left with the target.
        """
        new = [task for task in chosen if task not in self._rows]
        for task, row in zip(new, self.deviations[:, new].T @ self.deviations, strict=True):
            row[task] += self.extra[task]
            self._rows[task] = row
        rows = np.array([self._rows[task] for task in chosen]).reshape(-1, len(variances))
        inverse = np.linalg.inv(rows[:, chosen])
        regressions = inverse @ rows
        left = (variances - (regressions * rows).sum(axis=0)).clip(1e-9)
        return inverse, regressions, left, self.with_target - self.with_target[chosen] @ regressions


def _target(scores: Floats, known: Floats, rank: float) -> Floats:
    ranks = expit((scores[:, None] - known) / _CLOSE).mean(axis=1)
    return np.asarray((1 - rank) * scores + rank * ranks * known.std() * np.sqrt(12))
