"""A smoothed picture of the known agents: what each would score if it were run many times."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit

from judge.miniset.matrix import Floats

_SLOPE_PRIOR = 2
_LEVEL_PRIOR = 0.05
# An agent's own surprises are mostly luck: this many parts to one.
_LUCK = 3


def ability_of(scores: Floats) -> Floats:
    """The log-odds of a score, kept finite at 0 and 1."""
    return np.asarray(logit(0.03 + 0.94 * scores))


@dataclass(frozen=True)
class Population:
    """A logistic curve for each task, and each agent's leanings away from the curves."""

    abilities: Floats
    slopes: Floats
    levels: Floats
    leanings: Floats
    """Agents by tasks, in log-odds."""
    noise: Floats
    """Each task's variance as a share of a coin's: 1 for pass or fail, less for partial credit."""

    @classmethod
    def of(cls, outcomes: Floats, scores: Floats) -> Self:
        abilities, ran = ability_of(scores), np.isfinite(outcomes) * 1.0
        seen = np.nan_to_num(outcomes)
        # An outcome of variance v and mean p has a mean y(1 - y) of p(1 - p) - v.
        slopes, levels = _curves(seen, ran, abilities)
        chances = expit(np.outer(abilities, slopes) + levels)
        variances = chances * (1 - chances)
        partial = (seen * (1 - seen)).sum(axis=0) / ((variances * ran).sum(axis=0) + 0.02)
        leanings = _shared((seen - chances) * ran) / (variances + 0.06)
        return cls(abilities, slopes, levels, leanings, np.clip(1 - partial, 0.03, 1))

    def curves(self, abilities: Floats) -> Floats:
        """The log-odds of success on each task, with a row for each ability."""
        return np.outer(abilities, self.slopes) + self.levels

    def chances(self) -> Floats:
        """Each known agent's chance on each task."""
        return np.asarray(expit(self.curves(self.abilities) + self.leanings))


def _curves(seen: Floats, ran: Floats, abilities: Floats) -> tuple[Floats, Floats]:
    """Newton's method for all tasks at once, with slopes drawn towards their mean."""
    x, usual = abilities - abilities.mean(), 1.3
    slopes, levels = np.ones(seen.shape[1]), np.zeros(seen.shape[1])
    for _ in range(8):
        chances = expit(np.outer(x, slopes) + levels) * ran
        weights, misses = chances * (1 - chances), seen - chances
        by_slope = x @ misses - _SLOPE_PRIOR * (slopes - usual)
        by_level = misses.sum(axis=0) - _LEVEL_PRIOR * levels
        a, b, c = x**2 @ weights + _SLOPE_PRIOR, x @ weights, weights.sum(axis=0) + _LEVEL_PRIOR
        slopes += np.clip((c * by_slope - b * by_level) / (a * c - b * b), -1, 1)
        levels += np.clip((a * by_level - b * by_slope) / (a * c - b * b), -2, 2)
        usual = slopes @ c / c.sum()
    return slopes, levels - slopes * abilities.mean()


def _shared(surprises: Floats) -> Floats:
    """The part of each agent's surprises that would recur, judged from agents like it."""
    alike = surprises @ surprises.T
    alike /= max(alike.diagonal().mean(), 1e-12)
    smoother = np.linalg.solve(alike + _LUCK * np.eye(len(alike)), alike)
    own = np.diag(smoother.diagonal())
    from_others = (smoother - own) / (1 - smoother.diagonal())[:, None]
    return np.asarray((smoother / 2 + 0.8 * from_others) @ surprises)
