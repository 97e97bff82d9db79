"""Whether a judge's `p_pass` means what it says."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.estimate import Estimate, share
from judge.interval import Floats, Totals, estimate, numbered
from judge.record import Record
from judge_calibration.statistics.agreement import Bools, one_class
from judge_calibration.statistics.ranking import Curve, auc, curve

BINS = 10


class Bin(Record):
    """The items whose `p_pass` is at least `low` and below `high`. The last bin includes 1."""

    low: float
    high: float
    n: int
    stated: float
    """Their mean `p_pass`."""
    observed: Estimate
    """The share of them that people passed."""


class Probabilities(Record):
    """Stated probabilities against people's verdicts."""

    n: int
    brier: Estimate
    base_rate_brier: Estimate
    """The Brier score of always stating people's pass rate."""
    auc: Estimate
    passing: Curve
    failing: Curve
    reliability: tuple[Bin, ...]
    """The bins that hold any item."""


def probabilities(people: ArrayLike, p_pass: ArrayLike, units: ArrayLike) -> Probabilities:
    """Score the probabilities of the items that have one."""
    people, p_pass, units = np.asarray(people, bool), np.asarray(p_pass, float), numbered(units)
    if not np.all((p_pass >= 0) & (p_pass <= 1)):
        raise ValueError("every p_pass must be from 0 to 1: leave out the items that have none")
    lopsided = one_class(people)
    unranked = Curve(average_precision=lopsided) if lopsided else None
    return Probabilities(
        n=len(people),
        brier=brier(people, p_pass, units),
        base_rate_brier=_variance_of(share(people, units)),
        auc=lopsided or auc(people, p_pass, units),
        passing=unranked or curve(people, p_pass, units, 1),
        failing=unranked or curve(~people, p_pass, units, -1),
        reliability=_reliability(people, p_pass, units),
    )


def brier(people: Bools, p_pass: Floats, units: ArrayLike) -> Estimate:
    """The mean squared distance from `p_pass` to people's verdict."""
    # A judge that never states more than 0.8 cannot lose more than 0.64.
    boldest = np.max(np.abs(p_pass - 0.5), initial=0.1)
    extremes = [[(0.5 - boldest) ** 2, 1], [(0.5 + boldest) ** 2, 1]]
    losses = Totals.of([(p_pass - people) ** 2, np.ones(len(people))], units, extremes)
    return estimate(np.divide, losses)


def _variance_of(rate: Estimate) -> Estimate:
    if rate.value is None:
        return rate
    value = rate.value * (1 - rate.value)
    if rate.low is None or rate.high is None:
        return Estimate(value=value, undefined=rate.undefined)
    reached = [p * (1 - p) for p in (rate.low, rate.high, np.clip(0.5, rate.low, rate.high))]
    return Estimate(value=value, low=min(reached), high=max(reached))


def _reliability(people: Bools, p_pass: Floats, units: NDArray[np.intp]) -> tuple[Bin, ...]:
    bins = np.digitize(p_pass, np.arange(1, BINS) / BINS)
    members = {int(index): bins == index for index in np.unique(bins)}
    return tuple(
        Bin(
            low=index / BINS,
            high=(index + 1) / BINS,
            n=int(inside.sum()),
            stated=p_pass[inside].mean(),
            observed=share(people[inside], units[inside]),
        )
        for index, inside in members.items()
    )
