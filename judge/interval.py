"""The one interval routine: a jackknife that leaves out one independent unit at a time.

A statistic is a function of totals, so leaving a unit out is a subtraction, nothing is random,
and the work grows with the number of units alone. The constants were chosen by simulation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.estimate import Estimate
from judge.text import counted

Floats = NDArray[np.float64]
Statistic = Callable[..., Any]
"""Takes the total of each column, as arrays of one shape, and returns an array of that shape."""

MIN_UNITS = 5
# Imagined items, spread over the extremes, that keep a ratio finite without its last unit.
_IMAGINED = 0.5
# The rule of three: what a sample never showed could still be expected three times in it.
_UNSEEN = 3
# An arcsine transform would lean by 1/4 and a logit by 1/2, but both break down at the bounds.
_LEAN = 3 / 8


def numbered(names: ArrayLike) -> NDArray[np.intp]:
    """0, 1, 2... in place of names, in their sorted order."""
    array = np.asarray(names)
    # Most callers pass numbers that an earlier call gave, and counting those needs no sort.
    if array.dtype.kind == "i" and array.size and 0 <= array.min() <= array.max() < 8 * array.size:
        ranks: NDArray[np.intp] = np.cumsum(np.bincount(array) > 0, dtype=np.intp)[array]
        return ranks - 1
    return np.unique(array, return_inverse=True)[1]


@dataclass(frozen=True)
class Totals:
    """What each unit's items add up to, with a column for each thing counted."""

    by_unit: Floats
    extremes: Floats
    """What one more item would add, with a row for each extreme kind of item."""
    size: float = 1
    """Items in the average unit."""
    noun: str = "task"

    @classmethod
    def of(
        cls, columns: Sequence[ArrayLike], units: ArrayLike, extremes: ArrayLike, noun: str = "task"
    ) -> Self:
        """Add up columns that have an entry for each item. `units` names each item's unit."""
        codes = numbered(units)
        sums = np.array(
            [np.bincount(codes, np.asarray(column, float)) for column in columns], float
        )
        return cls(sums.T, np.asarray(extremes, float), len(codes) / max(sums.shape[1], 1), noun)

    def only(self, *columns: int) -> Self:
        """The items counted in these columns, and the units that have any."""
        counts = self.by_unit[:, columns]
        counts = counts[counts.any(axis=1)]
        return type(self)(
            counts, np.eye(len(columns)), counts.sum() / max(len(counts), 1), self.noun
        )


def proportion(yes: Floats, no: Floats) -> Floats:
    return yes / (yes + no)


def estimate(
    statistic: Statistic,
    totals: Totals,
    within: tuple[float, float] = (0, 1),
    undefined: str = "there are no items",
    informative: int | None = None,
) -> Estimate:
    """A statistic of the totals, with its 95% interval.

    `within` is its range, and `undefined` the reason to give if it is 0/0. `informative` counts
    the units that the estimate rests on, where that is not all of them.
    """
    units = len(totals.by_unit) if informative is None else informative
    with np.errstate(all="ignore"):
        value = statistic(*totals.by_unit.sum(axis=0))
        if not np.isfinite(value):
            return Estimate(undefined=undefined)
        value = np.clip(value, *within)
        if units < MIN_UNITS:
            reason = f"it rests on {counted(units, totals.noun)}, and an interval needs {MIN_UNITS}"
            return Estimate(value=value, undefined=reason)
        reached = [
            value,
            *_jackknife(statistic, totals, within, units),
            *_unseen(statistic, totals),
        ]
    low, high = np.clip([np.nanmin(reached), np.nanmax(reached)], *within)
    if low == high:
        return Estimate(value=value, undefined="the estimate lies beyond its possible range")
    return Estimate(value=value, low=low, high=high)


def _jackknife(
    statistic: Statistic, totals: Totals, within: tuple[float, float], units: int
) -> tuple[float, float]:
    from scipy.special import stdtrit

    weight = _IMAGINED / len(totals.extremes)
    whole = totals.by_unit.sum(axis=0) + weight * totals.extremes.sum(axis=0)
    centre, without = statistic(*whole), statistic(*(whole - totals.by_unit).T)
    imagined = 2 * (statistic(*(whole - weight / 2 * totals.extremes).T) - centre)
    variance = (len(without) - 1) * without.var() + imagined @ imagined / weight
    reach = stdtrit(units - 1, 0.975) * np.sqrt(variance)
    # Near a bound, the spread that was seen understates the spread further in.
    below, above = max(centre - within[0], 1e-12), max(within[1] - centre, 1e-12)
    centre += reach * np.clip(_LEAN * reach * (1 / below - 1 / above), -0.5, 0.5)
    return centre - reach, centre + reach


def _unseen(statistic: Statistic, totals: Totals) -> Any:
    """Where a few more items of each extreme kind would take the statistic."""
    whole = totals.by_unit.sum(axis=0)
    # Units that never differ cannot show how far their items go together, so allow for a whole one.
    alike = totals.size > _UNSEEN and np.ptp(statistic(*(whole - totals.by_unit).T)) < 1e-12
    return statistic(*(whole + (totals.size if alike else _UNSEEN) * totals.extremes).T)
