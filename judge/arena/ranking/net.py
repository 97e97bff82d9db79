"""The signals' estimates and their weighted sum, with intervals by user."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from judge.arena.ranking.fit import Effect, Fit
from judge.arena.ranking.sample import Bools, Sample, enough
from judge.arena.ranking.weights import Weights
from judge.arena.signal import Kind
from judge.estimate import Estimate
from judge.interval import Floats, numbered

_AT_ONCE = 32


@dataclass(frozen=True)
class Gaps:
    """Some contrasts of the models, each with its standard error and its degrees of freedom."""

    value: Floats
    error: Floats
    freedom: Floats

    def estimates(self) -> list[Estimate]:
        """With 95% intervals."""
        reach = stdtrit(self.freedom, 0.975) * self.error
        ends = np.round([self.value, self.value - reach, self.value + reach], 12) + 0.0
        return [Estimate(value=value, low=low, high=high) for value, low, high in ends.T.tolist()]

    def z(self) -> Floats:
        """How far each lies from zero, on the scale of the normal distribution."""
        return np.asarray(-ndtri(stdtr(self.freedom, -abs(self.value) / self.error)))


@dataclass(frozen=True)
class _Term:
    """The weighted signals that the same conversations had a chance to show."""

    rows: Bools
    fit: Fit
    effect: Effect
    scale: float


class Net:
    """The net improvement of the models in a sample, all of which have enough data.

    A model whose conversations gave a signal too few chances counts as average on it.
    """

    def __init__(self, sample: Sample, outcomes: Mapping[Kind, Floats], weights: Weights) -> None:
        self.sample = replace(sample, user=numbered(sample.user))
        self.models = np.unique(sample.model)
        self.whole = Fit(self.sample)
        self._outcomes = outcomes
        self._fits: dict[Kind, tuple[Bools, Fit]] = {}
        self._terms: list[_Term] = []
        groups: dict[bytes, list[Kind]] = {}
        for kind, values in outcomes.items():
            groups.setdefault(np.isnan(values).tobytes(), []).append(kind)
        for kinds in groups.values():
            self._add({kind: weights[kind] for kind in kinds})

    @property
    def measured(self) -> bool:
        """Whether any signal that has a weight could be compared."""
        return bool(self._terms)

    @property
    def against_average(self) -> Floats:
        """The contrasts that set each model against the mean of all."""
        return _centring(len(self.models))

    def gaps(self, contrasts: Floats) -> Gaps:
        """Estimate contrasts of the net improvement: a row for each model, a column for each."""
        return _gaps(self._terms, self.models, contrasts, int(self.sample.user.max()) + 1)

    def signal(self, kind: Kind) -> dict[int, Estimate]:
        """One signal against the average model, for the models that gave it enough chances."""
        if kind not in self._fits:
            return {}
        rows, fit = self._fits[kind]
        term = _Term(rows, fit, fit.effect(self._outcomes[kind][rows]), 1)
        gaps = _gaps([term], fit.models, _centring(len(fit.models)), len(term.effect.pulls))
        return dict(zip(fit.models.tolist(), gaps.estimates(), strict=True))

    def scores(self) -> Floats:
        """A score for each conversation, whose means by `whole.weight` are the estimates."""
        scores = np.zeros(len(self.sample.model))
        for term in self._terms:
            scores[term.rows] += term.effect.scores * term.fit.weight / self.whole.weight[term.rows]
        return scores

    def _add(self, weights: Weights) -> None:
        rows = ~np.isnan(self._outcomes[next(iter(weights))])
        rows[rows] = enough(self.sample.model[rows], self.sample.user[rows])
        if not rows.any():
            return
        fit = self.whole if rows.all() else Fit(self.sample.only(rows))
        self._fits |= dict.fromkeys(weights, (rows, fit))
        if scale := max(map(abs, weights.values())):
            total = np.sum([w * self._outcomes[kind][rows] for kind, w in weights.items()], axis=0)
            self._terms.append(_Term(rows, fit, fit.effect(total), scale))


def _centring(size: int) -> Floats:
    return np.eye(size) - 1 / size


def _gaps(terms: list[_Term], models: np.ndarray, contrasts: Floats, users: int) -> Gaps:
    """A few contrasts at a time, since each takes a number for every user."""
    starts = range(0, contrasts.shape[1], _AT_ONCE)
    found = [_some(terms, models, contrasts[:, at : at + _AT_ONCE], users) for at in starts]
    return Gaps(*np.concatenate(found, axis=1))


def _some(terms: list[_Term], models: np.ndarray, contrasts: Floats, users: int) -> Floats:
    value, least, parts, unsure = np.zeros((4, contrasts.shape[1]))
    pulls = np.zeros((users, contrasts.shape[1]))
    for term in terms:
        own = contrasts[np.searchsorted(models, term.fit.models)]
        moved = term.effect.pulls @ own
        pulls[: len(moved)] += moved
        value += term.effect.value @ own
        floor = term.scale**2 * term.fit.least_variance(own)
        part = np.maximum((moved**2).sum(axis=0), floor) + 1e-300
        least, parts = np.maximum(least, floor), parts + part
        unsure += part / term.fit.freedom(own, term.effect.likeness)
    variance = np.maximum((pulls**2).sum(axis=0), least) + 1e-300
    return np.array([value, np.sqrt(variance), parts / unsure])
