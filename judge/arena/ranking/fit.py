"""Each model against the average model, by weighted least squares on model and stratum.

A conversation weighs the inverse of its probability, scaled so that every model meets the same mix
of strata. With no thin cell that is the mean of the strata's self-normalised means. In a thin or
empty cell a model is taken to keep the lead that it has elsewhere.

`judge.interval` would refit for each user whom it leaves out. The estimate is linear, so here each
user's pull on it is worked out directly, as in the CR2 variance with Satterthwaite's freedom.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from judge.arena.ranking.sample import Codes, Sample
from judge.interval import MIN_UNITS, Floats, numbered

# A cell with fewer users than this, counted by weight, is not scaled to its stratum's share.
_THIN = 5
_MOST_LEVERAGE = 0.95


def heaviest(conversations: int) -> float:
    """The most conversations that one may stand for, so that no tiny probability decides all."""
    return max(conversations / 20, 100)


def linked(model: Codes, stratum: Codes) -> bool:
    """Whether shared strata, with a few conversations of both, lead from any model to any."""
    counts = csr_array((np.ones(len(model)), (numbered(model), stratum))).toarray()
    shared = np.array([np.minimum(own, counts).sum(axis=1) for own in counts])
    return bool(connected_components(shared >= MIN_UNITS, directed=False)[0] == 1)


@dataclass(frozen=True)
class Effect:
    """One outcome's estimate for each model."""

    value: Floats
    pulls: Floats
    """How far each user, by row, moves each model's value."""
    scores: Floats
    """Each conversation's outcome, less what the average model gets in its stratum."""
    likeness: tuple[float, float]
    """The correlation of two conversations of one user, and of two that also share a cell."""


class Fit:
    """All that depends on who got which model, and not on what happened then."""

    def __init__(self, sample: Sample) -> None:
        self.models, self._model = np.unique(sample.model, return_inverse=True)
        self._user, self._stratum = sample.user, sample.stratum
        if not linked(self._model, self._stratum):
            self._stratum = np.zeros_like(self._stratum)
        self._mix = np.bincount(self._stratum) / len(self._stratum)
        cells, self._cell = np.unique(
            self._model * len(self._mix) + self._stratum, return_inverse=True
        )
        self._cell_model, self._cell_stratum = np.divmod(cells, len(self._mix))
        # A visit is all of one user's conversations in one cell.
        visits, self._visit = np.unique(self._user * len(cells) + self._cell, return_inverse=True)
        self._visitor, self._visited = np.divmod(visits, len(cells))
        self._weigh(sample.propensity)
        self._solve()

    def effect(self, outcome: Floats) -> Effect:
        """Estimate the mean of an outcome."""
        means = np.bincount(self._cell, self._inner * outcome)
        value = means @ self._reach
        own = value[self._cell_model]
        level = np.bincount(self._cell_stratum, self._in_stratum * (means - own))
        special = self._full * (means - own - level[self._cell_stratum])
        scores = outcome - level[self._stratum]
        residual = scores - (own + special)[self._cell]
        errors = np.bincount(self._visit, self._inner * residual) / np.sqrt(1 - self._leverage)
        pulls = self._by_user(errors) @ self._reach + self._pulls_on_mix(special)
        alike = _likeness(residual, self._user), _likeness(residual, self._visit)
        # Allowing for all of the second, or for none, missed 95% by two points in simulations.
        return Effect(value, pulls, scores, (alike[0], (alike[0] + max(alike)) / 2))

    def freedom(self, contrasts: Floats, alike: tuple[float, float]) -> Floats:
        """How many equal users each contrast of the models, by column, rests on."""
        reach = self._reach @ contrasts
        within = (alike[1] - alike[0]) * self._shares.power(2) + (1 - alike[1]) * self._squares
        spread = alike[0] * (self._shares @ reach) ** 2 + within @ reach**2
        users = spread.sum(axis=0) ** 2 / np.maximum((spread**2).sum(axis=0), 1e-300)
        # A whole one less made intervals too wide in simulations with very uneven users.
        return np.asarray(np.maximum(users - 0.5, 1))

    def least_variance(self, contrasts: Floats) -> Floats:
        """What a signal that never varied may still hide: about two cases in each model's share."""
        return np.asarray(2 * np.bincount(self._model, self.weight**2) ** 2 @ contrasts**2)

    def _weigh(self, propensity: Floats | None) -> None:
        count = len(self._cell)
        if propensity is None:
            propensity = np.bincount(self._cell)[self._cell] / count / self._mix[self._stratum]
        inverse = 1 / np.maximum(propensity, 1 / heaviest(count))
        total = np.bincount(self._cell, inverse)
        self._inner = inverse / total[self._cell]
        self._share = np.bincount(self._visit, self._inner)
        self._full = np.bincount(self._visited, self._share**2) <= 1 / _THIN + 1e-9
        mass = np.where(self._full, self._mix[self._cell_stratum], total / count)
        self._mass = mass / np.bincount(self._cell_model, mass)[self._cell_model]
        self.weight = self._inner * self._mass[self._cell]

    def _solve(self) -> None:
        size, place = len(self.models), (self._cell_model, self._cell_stratum)
        self._in_stratum = self._mass / np.bincount(place[1], self._mass)[place[1]]
        mass, within = np.zeros((2, size, len(self._mix)))
        mass[place], within[place] = self._mass, self._in_stratum
        inverse = np.linalg.inv(np.eye(size) - mass @ within.T + 1 / size) - 1 / size
        apart = np.eye(size)[place[0]] - within.T[place[1]]
        # How each cell's mean, by row, enters each model's value.
        self._reach = self._mass[:, None] * apart @ inverse
        fitted = self._in_stratum + (self._reach * apart).sum(axis=1)
        own = np.where(self._full, 1, fitted)[self._visited]
        self._leverage = np.minimum(self._share * own, _MOST_LEVERAGE)

    def _pulls_on_mix(self, special: Floats) -> Floats:
        """Other users would bring another mix, which matters where a lead differs by stratum."""
        leads = np.zeros((len(self._mix), len(self.models)))
        leads[self._cell_stratum, self._cell_model] = special
        leads -= leads.mean(axis=1, keepdims=True)
        return np.asarray(self._counts @ leads[self._cell_stratum] / len(self._cell))

    def _by_user(self, visits: ArrayLike) -> csr_array:
        starts = np.concatenate([[0], np.cumsum(np.bincount(self._visitor))])
        return csr_array((visits, self._visited, starts), (len(starts) - 1, len(self._mass)))

    @cached_property
    def _shares(self) -> csr_array:
        return self._by_user(self._share)

    @cached_property
    def _squares(self) -> csr_array:
        return self._by_user(np.bincount(self._visit, self._inner**2))

    @cached_property
    def _counts(self) -> csr_array:
        return self._by_user(np.bincount(self._visit).astype(float))


def _likeness(residual: Floats, user: Codes) -> float:
    """The correlation within a user. Users count by their conversations, not by their pairs."""
    others = np.bincount(user) - 1
    cross = np.bincount(user, residual) ** 2 - np.bincount(user, residual**2)
    repeat, variance = others > 0, residual @ residual / len(residual)
    if not repeat.any() or variance < 1e-18:
        return 0.0
    covariance = (cross[repeat] / others[repeat]).sum() / (others[repeat] + 1).sum()
    return float(np.clip(covariance / variance, 0, 1))
