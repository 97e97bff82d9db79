"""Predict by taking a new agent to be like one of the known agents, but stronger or weaker."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator
from scipy.special import expit, softmax

from judge.miniset.fixed.known import Known
from judge.miniset.matrix import Floats, Indices
from judge.record import Record

Row = tuple[float, ...]

_ABILITIES = np.linspace(-4, 4, 101)
_STRONGER_OR_WEAKER = 0.25
# The prior chance of an agent that is like none of them, and may have any ability.
_STRANGER = 0.03
_SUREST = 0.995
# These two keep the saved record small.
_MOST_LEANINGS = 3_000
_MOST_KINDS = 150


def rounded(values: Floats, digits: int) -> Row:
    """Numbers as they are saved."""
    return tuple((values.round(digits) + 0.0).tolist())


class Kind(Record):
    """One known agent, smoothed."""

    ability: float
    lift: float
    """What its leanings add to its mean on the tasks that were not chosen."""
    leanings: Row


class Posterior(Record):
    """The chosen tasks' curves, and a prior over agents."""

    form: Literal["posterior"] = "posterior"
    slopes: Row
    levels: Row
    noise: tuple[Annotated[float, Field(gt=0)], ...]
    rest: Row
    """The mean on the other tasks, at each of a ladder of abilities."""
    scatter: Annotated[float, Field(ge=0)]
    """The variance of one of those tasks, about its curve."""
    kinds: Annotated[tuple[Kind, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        rows = (self.slopes, self.levels, self.noise, *(kind.leanings for kind in self.kinds))
        if len(set(map(len, rows))) > 1 or len(self.rest) != len(_ABILITIES):
            raise ValueError("its lists differ in length")
        return self

    @property
    def size(self) -> int:
        return len(self.slopes)

    @classmethod
    def of(cls, known: Known, chosen: Indices) -> Self:
        population, chances = known.population, known.population.chances()
        others = np.ones(len(known.prices))
        others[chosen] = 0
        others /= max(others.sum(), 1)
        lifts = (chances - expit(population.curves(population.abilities))) @ others
        count = min(len(lifts), _MOST_KINDS, max(_MOST_LEANINGS // len(chosen), 10))
        kept = np.argsort(known.scores)[((np.arange(count) + 0.5) * len(lifts) / count).astype(int)]
        return cls(
            slopes=rounded(population.slopes[chosen], 3),
            levels=rounded(population.levels[chosen], 3),
            noise=rounded(population.noise[chosen], 3),
            rest=rounded(expit(population.curves(_ABILITIES)) @ others, 4),
            scatter=round((chances * (1 - chances)).mean(axis=0) * population.noise @ others, 4),
            kinds=tuple(
                Kind(
                    ability=round(population.abilities[agent], 2),
                    lift=round(lifts[agent], 4),
                    leanings=rounded(population.leanings[agent, chosen], 1),
                )
                for agent in kept
            ),
        )

    def predict(self, outcomes: Floats, total: int) -> tuple[Floats, Floats]:
        """Each agent's results so far plus the expected remainder, and the deviation of that."""
        prior, chances, rest = self._candidates()
        ran, seen, noise = np.isfinite(outcomes), np.nan_to_num(outcomes), np.array(self.noise)
        sure = chances.clip(1 - _SUREST, _SUREST)
        fit = seen / noise @ np.log(sure).T + (ran - seen) / noise @ np.log1p(-sure).T
        weights = softmax(fit + np.log(prior), axis=1)
        remainders = ~ran @ chances.T + (total - self.size) * rest
        expected = (weights * remainders).sum(axis=1)
        variance = (weights * (remainders - expected[:, None]) ** 2).sum(axis=1)
        variance += (total - ran.sum(axis=1)) * max(self.scatter, 0.01)
        return (seen.sum(axis=1) + expected) / total, np.sqrt(variance) / total

    def _candidates(self) -> tuple[Floats, Floats, Floats]:
        """For each kind at each ability: its prior, its chances, and its mean on the others."""
        gaps = (
            _ABILITIES - np.array([[kind.ability] for kind in self.kinds])
        ) / _STRONGER_OR_WEAKER
        near = softmax(-(gaps**2) / 2, axis=1) * (1 - _STRANGER) / len(gaps)
        prior = np.vstack([near, softmax(-((_ABILITIES / 2) ** 2) / 2) * _STRANGER])
        kinds, rungs = np.nonzero(prior > prior.max(axis=1, keepdims=True) / 100)
        leanings = np.array([*(kind.leanings for kind in self.kinds), (0,) * self.size])
        lifts = np.array([*(kind.lift for kind in self.kinds), 0])
        chances = expit(np.outer(_ABILITIES[rungs], self.slopes) + self.levels + leanings[kinds])
        return (
            prior[kinds, rungs],
            chances,
            np.clip(np.array(self.rest)[rungs] + lifts[kinds], 0, 1),
        )
