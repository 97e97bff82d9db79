"""Whether an agent solves the kind of tasks that known agents of its strength solve.

Take an agent's chance on a task to rise with the task's pass rate, and fit its strength to its
total. Its `accord` is then the score test of that slope: about 0, give or take 1, for an ordinary
agent, and far below 0 for one whose successes fall on the hard tasks.
"""

from typing import Self

import numpy as np

from judge.miniset.matrix import Floats, Matrix
from judge.record import Record

_DEVIATIONS = 3
_LEAST_SPREAD, _IMAGINED_AGENTS = 0.5, 5
_STEPS, _MOST_SLOPE = 30, 3


class Likeness(Record):
    """What is ordinary among the known agents."""

    ease: tuple[float, ...]
    """The log odds of solving each task, for an agent of middling strength."""
    least_accord: tuple[float, float]
    """On the chosen tasks, and on all. Many results reveal even an ordinary agent's quirks."""
    size: int
    usual: dict[str, tuple[float, float]] = {}  # noqa: RUF012
    """For each process measure, the bounds of an ordinary agent's `level` on the chosen tasks."""

    @classmethod
    def of(cls, matrix: Matrix, chosen: Matrix) -> Self:
        """Each agent is measured against the others alone, as a new one would be."""
        outcomes, known = np.nan_to_num(matrix.outcomes), np.isfinite(matrix.outcomes)
        others = _log_odds(outcomes.sum(axis=0) - outcomes, known.sum(axis=0) - known)
        slope = _slope(matrix.outcomes, others)
        few, many = (
            accord(one.on(matrix.tasks).outcomes, slope * others) for one in (chosen, matrix)
        )
        ease = slope * _log_odds(outcomes.sum(axis=0), known.sum(axis=0))
        usual = {name: _bounds(found) for name, found in levels(chosen).items()}
        return cls(
            ease=tuple(ease),
            least_accord=(_least(few), _least(many)),
            size=len(chosen.tasks),
            usual={name: bounds for name, bounds in usual.items() if bounds},
        )

    def is_contrary(self, outcomes: Floats) -> list[bool]:
        """For each row, whether it solves hard tasks and fails easy ones, beyond chance."""
        counts = np.sqrt(np.isfinite(outcomes).sum(axis=1))
        least = np.interp(counts, np.sqrt([self.size, len(self.ease)]), self.least_accord)
        return list(accord(outcomes, np.array(self.ease)) < least)

    def unusual_measures(self, chosen: Matrix) -> list[list[str]]:
        """For each agent, the measures that lie far outside those of the known agents."""
        found = [(n, own, *self.usual[n]) for n, own in levels(chosen).items() if n in self.usual]
        return [
            [name for name, own, low, high in found if own[row] < low or own[row] > high]
            for row in range(len(chosen.agents))
        ]


def accord(outcomes: Floats, ease: Floats) -> Floats:
    """NaN for an agent whose results cannot show it, as when it solved everything."""
    excess, information = _evidence(outcomes, ease)
    return excess / np.sqrt(np.where(information > 1e-6, information, np.nan))


def levels(matrix: Matrix) -> dict[str, Floats]:
    """Each agent's mean of each measure, on a scale that is logarithmic for large counts."""
    if matrix.process is None:
        return {}
    counts = np.isfinite(matrix.process).sum(axis=1)
    enough = np.where(2 * counts >= len(matrix.tasks), counts, np.nan)
    means = np.nansum(np.arcsinh(matrix.process), axis=1) / enough
    return dict(zip(matrix.measures, means.T, strict=True))


def _evidence(outcomes: Floats, ease: Floats) -> tuple[Floats, Floats]:
    """How far each agent's successes lean to the easy tasks, and the variance of that."""
    known, solved = np.isfinite(outcomes), np.nan_to_num(outcomes)
    strength, reach = np.zeros((len(outcomes), 1)), 20.0
    for _ in range(_STEPS):
        chances = known / (1 + np.exp(-strength - ease))
        strength += reach * np.sign((solved - chances).sum(axis=1, keepdims=True))
        reach /= 2
    weights = chances * (1 - chances)
    centre = (weights * ease).sum(axis=1) / np.maximum(weights.sum(axis=1), 1e-12)
    centred = ease - centre[:, None]
    return ((solved - chances) * centred).sum(axis=1), (weights * centred**2).sum(axis=1)


def _slope(outcomes: Floats, odds: Floats) -> float:
    """Pass rates are flattened by the agents' differing strengths, and sharpened by noise."""
    slope = 1.0
    for _ in range(5):
        excess, information = (part.sum() for part in _evidence(outcomes, slope * odds))
        slope = float(np.clip(slope * (1 + excess / max(information, 1e-6)), 0.01, _MOST_SLOPE))
    return slope


def _log_odds(solved: Floats, tried: Floats) -> Floats:
    return np.log((solved + 0.5) / (tried - solved + 0.5))


def _least(accords: Floats) -> float:
    """Few agents say little about the spread, so theory's 0 and 1 count as a few more."""
    accords = accords[np.isfinite(accords)]
    count = len(accords) + _IMAGINED_AGENTS
    centre = accords.sum() / count
    spread = np.sqrt((((accords - centre) ** 2).sum() + _IMAGINED_AGENTS) / count)
    return float(min(centre, 0) - _DEVIATIONS * max(spread, _LEAST_SPREAD))


def _bounds(found: Floats) -> tuple[float, float] | None:
    found = found[np.isfinite(found)]
    if len(found) < _IMAGINED_AGENTS or not np.ptp(found):
        return None
    margin = found.std(ddof=1) * (1 + 30 / len(found))
    return found.min() - margin, found.max() + margin
