"""Learn each task's curve. An average of a stiff and a supple fit predicts better than either."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from judge.miniset.adaptive.ladder import Ladder, chance_of, odds_of
from judge.miniset.fixed.known import Known
from judge.miniset.matrix import Floats

_RUNGS = 24
_MARGIN = 0.6
_SUREST = 0.997
# Curves are never so exact that partial credit could count for more than twenty passes or fails.
_LEAST_NOISE = 0.05
_MIDDLES, _FAR = 27, (1, 2.5)
_SLOPE_SPREAD = 0.5
_SLOPES = (0.3, 0.6, 1, 1.6, 2.4, 3.5, 5, 7.5)
_FLOORS_AND_CEILINGS = ((0, 1), (0, 0.93), (0, 0.8), (0, 0.55), (0.04, 1), (0.04, 0.93), (0.15, 1))
# Stopping early keeps the prior over shapes smooth.
_ROUNDS = 15
_NEIGHBOURHOOD = 0.55
_STIFFNESS = 5


@dataclass(frozen=True)
class Shapes:
    """Two fits of the chance of success, each as rungs by tasks."""

    rungs: Floats
    stiff: Floats
    """Logistic curves, with slopes drawn towards their mean."""
    supple: Floats
    """Curves that may have a floor and a ceiling."""
    abilities: Floats
    outcomes: Floats
    noise: Floats

    @classmethod
    def of(cls, known: Known) -> Self:
        population, outcomes = known.population, known.matrix.outcomes
        abilities, noise = population.abilities, population.noise.clip(_LEAST_NOISE)
        rungs = np.linspace(abilities.min() - _MARGIN, abilities.max() + _MARGIN, _RUNGS)
        prior, chances = _first_prior(np.median(population.slopes)), _catalogue(abilities, rungs)
        posterior = _posterior(outcomes, _weights(outcomes, noise), chances, prior)
        supple = _catalogue(rungs, rungs) @ posterior.T
        return cls(rungs, chance_of(population.curves(rungs)), supple, abilities, outcomes, noise)

    def ladder(self, suppleness: float) -> Ladder:
        """The two fits mixed, then bent a little towards what agents near each rung did."""
        mixed = suppleness * self.supple + (1 - suppleness) * self.stiff
        plain = Ladder(self.rungs[0], self.rungs[-1], odds_of(mixed.clip(1 - _SUREST, _SUREST)))
        chances, weights = chance_of(plain.at(self.abilities)), _weights(self.outcomes, self.noise)
        near = np.exp(-(((self.rungs[:, None] - self.abilities) / _NEIGHBOURHOOD) ** 2) / 2)
        surprise = near @ (weights * (np.nan_to_num(self.outcomes) - chances))
        bend = surprise / (near @ (weights * chances * (1 - chances)) + _STIFFNESS)
        return Ladder(plain.low, plain.high, plain.odds + bend.clip(-2, 2))


def _weights(outcomes: Floats, noise: Floats) -> Floats:
    return np.asarray(np.isfinite(outcomes) / noise)


def _catalogue(abilities: Floats, rungs: Floats) -> Floats:
    """The chance of success under each of some 1,700 shapes: abilities by shapes."""
    low, high, far = rungs[0] - 0.8, rungs[-1] + 0.8, np.array(_FAR)
    middles = np.concatenate([low - far, np.linspace(low, high, _MIDDLES), high + far])
    rising = chance_of((abilities[:, None] - middles)[..., None] * np.array(_SLOPES))
    floors, ceilings = np.array(_FLOORS_AND_CEILINGS).T
    chances = floors + (ceilings - floors) * rising[..., None]
    return np.asarray(chances.reshape(len(abilities), -1).clip(1 - _SUREST, _SUREST))


def _first_prior(slope: float) -> Floats:
    """Each shape's weight before any task is seen: few agents make flukes look steep."""
    weights = np.exp(-((np.log(np.array(_SLOPES) / max(slope, 0.5)) / _SLOPE_SPREAD) ** 2) / 2)
    return np.tile(np.repeat(weights, len(_FLOORS_AND_CEILINGS)), _MIDDLES + 2 * len(_FAR))


def _posterior(outcomes: Floats, weights: Floats, chances: Floats, prior: Floats) -> Floats:
    """Tasks by shapes, under a prior learnt from all tasks. A task that few ran keeps to that."""
    counts = np.vstack([weights * np.nan_to_num(outcomes), weights])
    fit = counts.T @ np.vstack([odds_of(chances), np.log1p(-chances)])
    fit -= fit.max(axis=1, keepdims=True)
    likelihood = np.exp(np.maximum(fit, -40, out=fit), out=fit)
    for _ in range(_ROUNDS):
        prior = prior * (1 / (likelihood @ prior) @ likelihood) / len(likelihood) + 1e-7
    likelihood *= prior
    return np.asarray(likelihood / likelihood.sum(axis=1, keepdims=True))
