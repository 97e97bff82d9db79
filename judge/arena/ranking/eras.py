"""The stretches of time in which the same models were on offer.

No weight can stand in for conversations that a model had no chance of, so a model that came late
or left early is compared only within its own time.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from judge.arena.observations import Observations
from judge.arena.ranking.sample import Bools, Codes, sizes
from judge.interval import Floats

# A model was away if it would otherwise have had this many more users.
_MISSED = 12


@dataclass(frozen=True)
class Eras:
    """`spans` holds the first and last moment of each model that was not always on offer."""

    moment: Floats
    spans: dict[int, tuple[float, float]]

    @classmethod
    def of(cls, seen: Observations, moment: Floats, randomized: bool) -> Self:
        """Find them, given when each conversation was. One of unknown time is NaN."""
        known, spans = ~np.isnan(moment), {}
        conversations, users = sizes(seen.model[known], seen.user[known])
        for model in np.flatnonzero(users >= 2).tolist():
            own = np.flatnonzero(known & (seen.model == model))
            ends = own[moment[own].argmin()], own[moment[own].argmax()]
            outside = (moment < moment[ends[0]]).sum(), (moment > moment[ends[1]]).sum()
            share = np.full(2, len(own) / (known.sum() - sum(outside)))
            if randomized:
                share = np.minimum(share, seen.propensity[list(ends)])
            away = share * outside * users[model] / conversations[model] > _MISSED
            if away.any():
                start, end = np.where(away, moment[list(ends)], [-np.inf, np.inf])
                spans[model] = (start, end)
        return cls(moment, spans)

    def among(self, models: Codes) -> Self:
        """Only these models' comings and goings."""
        return type(self)(self.moment, {m: span for m, span in self.spans.items() if m in models})

    def era(self) -> Codes:
        """Each conversation's. Those of unknown time have one of their own."""
        if not self.spans:
            return np.zeros(len(self.moment), np.intp)
        starts, ends = np.sort(np.array(list(self.spans.values())), axis=0).T
        passed = np.searchsorted(starts, self.moment, "right") + np.searchsorted(ends, self.moment)
        return np.where(np.isnan(self.moment), 0, 1 + passed)

    def offered(self, model: int) -> Bools:
        """The conversations that could have had this model."""
        if model not in self.spans:
            return np.ones(len(self.moment), bool)
        start, end = self.spans[model]
        return (start <= self.moment) & (self.moment <= end)
