"""The one interval routine: a jackknife that leaves out one independent unit at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.estimate import Estimate
from judge.text import counted

Floats = NDArray[np.float64]
Statistic = Callable[..., Any]

MIN_UNITS = 5
IMAGINED = 2.0


def numbered(names: ArrayLike) -> NDArray[np.intp]:
    """0, 1, 2... in place of names. Callers with many statistics do this once."""
    return np.unique(np.asarray(names), return_inverse=True)[1]


@dataclass(frozen=True)
class Totals:
    """What each unit's items add up to, one column for each thing counted."""

    by_unit: Floats
    extremes: Floats
    noun: str = "task"

    @classmethod
    def of(
        cls, columns: Sequence[ArrayLike], units: ArrayLike, extremes: ArrayLike, noun: str = "task"
    ) -> Self:
        codes = numbered(units)
        sums = [np.bincount(codes, np.asarray(column, float)) for column in columns]
        return cls(np.array(sums, float).T, np.asarray(extremes, float), noun)

    @classmethod
    def of_values(cls, values: ArrayLike, units: ArrayLike, noun: str = "task") -> Self:
        values = np.asarray(values, float)
        return cls.of([values, 1 - values], units, np.eye(2), noun)

    def only(self, *columns: int) -> Self:
        return replace(self, by_unit=self.by_unit[:, columns], extremes=self.extremes[:, columns])


def mean(totals: Totals, undefined: str = "there are no items") -> Estimate:
    return estimate(lambda yes, no: yes / (yes + no), totals, undefined=undefined)


def estimate(
    statistic: Statistic,
    totals: Totals,
    within: tuple[float, float] = (0, 1),
    undefined: str = "there are no items",
    informative: int | None = None,
) -> Estimate:
    from scipy.special import stdtrit

    seen = totals.by_unit[totals.by_unit.any(axis=1)]
    extremes = totals.extremes[totals.extremes.any(axis=1)]
    with np.errstate(all="ignore"):
        value = float(statistic(*seen.sum(axis=0)))
    if not np.isfinite(value):
        return Estimate(undefined=undefined)
    units = len(seen) if informative is None else informative
    if units < MIN_UNITS:
        reason = f"it rests on {counted(units, totals.noun)}, and an interval needs {MIN_UNITS}"
        return Estimate(value=value, undefined=reason)
    weight = IMAGINED / len(extremes)
    whole = seen.sum(axis=0) + weight * extremes.sum(axis=0)
    centre = statistic(*whole)
    variance = (len(seen) - 1) * np.var(statistic(*(whole - seen).T))
    variance += np.sum((statistic(*(whole - weight * extremes).T) - centre) ** 2) / weight
    reach = stdtrit(units - 1, 0.975) * np.sqrt(variance)
    low, high = np.clip([min(centre - reach, value), max(centre + reach, value)], *within)
    return Estimate(value=value, low=low, high=high)
