"""From a sample of a suite's lines to totals for all of them."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.estimate import Estimate
from judge.suite.estimate.rehearsal import Trial
from judge.suite.settings import Item

Measure = Callable[[Trial], float]


@dataclass(frozen=True)
class Stratum:
    """Lines of one kind: how many requirements they have, and the trials of a sample."""

    size: int
    trials: Sequence[Trial]
    whole: bool

    @classmethod
    def of(cls, items: Sequence[Item], most: int, rehearse: Callable[[Item], Trial]) -> "Stratum":
        """The same items always give the same sample."""
        chosen = items if len(items) <= most else random.Random(0).sample(items, most)
        size = sum(item.size for item in items)
        return cls(size, [rehearse(item) for item in chosen], len(chosen) == len(items))

    def total(self, measure: Measure, extreme: float) -> tuple[float, float, float]:
        """The total and its interval. A requirement that was not seen may add `extreme`."""
        values = [measure(trial) for trial in self.trials]
        if self.whole:
            return (math.fsum(values),) * 3
        import numpy as np

        from judge.interval import Totals, estimate

        sizes = [trial.size for trial in self.trials]
        ends = np.mean(sizes) * np.array([[0, 1], [extreme, 1]])
        totals = Totals.of([values, sizes], np.arange(len(values)), ends, "line")
        found = estimate(np.divide, totals, (0, math.inf))
        value = found.value or 0
        # The larger the part that was rehearsed, the less is left to chance.
        unseen = math.sqrt(1 - sum(sizes) / self.size)
        low, high = (value + unseen * ((end or 0) - value) for end in (found.low, found.high))
        return value * self.size, low * self.size, high * self.size


def total(strata: Sequence[Stratum], measure: Measure) -> Estimate:
    """The strata's ends are added up, which makes the interval a little wide."""
    shares = (measure(trial) / trial.size for stratum in strata for trial in stratum.trials)
    extreme = max(shares, default=0)
    parts = [stratum.total(measure, extreme) for stratum in strata]
    value, low, high = (round(math.fsum(ends), 9) for ends in zip(*parts, strict=True))
    return Estimate(value=value, low=low, high=high)


def largest(*estimates: Estimate) -> Estimate:
    """The largest value, and the largest of each end."""
    ends = ("value", "low", "high")
    return Estimate.model_validate({end: max(getattr(e, end) for e in estimates) for end in ends})
