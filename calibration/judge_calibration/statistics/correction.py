"""The pass rate that people would have given, from many judged items and a few labelled ones."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from judge.estimate import Estimate, share
from judge.interval import Floats, Totals, estimate, numbered, proportion
from judge.record import Record
from judge_calibration.statistics.agreement import Bools, confusion_totals, one_class


class Corrected(Record):
    """People's pass rate, with and without the judge's help."""

    judged: int
    labelled: int
    corrected: Estimate
    people_only: Estimate
    judge_only: Estimate
    """The mean of the judge's values, which may be biased."""
    weight: float
    """How far the judge was relied on, from 0 to 1."""


class Transferred(Record):
    """People's pass rate, if the judge errs here as it did on the labelled items."""

    judged: int
    labelled: int
    corrected: Estimate
    judge_only: Estimate
    sensitivity: Estimate
    specificity: Estimate


def ppi(people: ArrayLike, judge: ArrayLike, units: ArrayLike) -> Corrected:
    """PPI++, where the labelled items are a random sample of the judged ones.

    Each array has an entry for every judged item. `people` is 1, 0, or NaN for no label, and
    `judge` is a verdict or a `p_pass`.
    """
    people, judge, units = np.asarray(people, float), np.asarray(judge, float), numbered(units)
    labelled = ~np.isnan(people)
    columns = _columns(labelled, np.nan_to_num(people), _stretched(judge))
    corners = _columns(np.ones(4, bool), np.array([0.0, 0, 1, 1]), np.array([0.0, 1, 0, 1]))
    totals, tasks = Totals.of(columns, units, np.array(corners).T), np.unique(units[labelled])
    totals = replace(totals, size=labelled.sum() / max(len(tasks), 1))
    unlabelled = None if labelled.any() else Estimate(undefined="no item has a person's label")
    return Corrected(
        judged=len(judge),
        labelled=int(labelled.sum()),
        corrected=unlabelled or estimate(_ppi_rate, totals, informative=len(tasks)),
        people_only=unlabelled or share(people[labelled], units[labelled]),
        judge_only=share(judge, units),
        weight=0 if unlabelled else float(_weight(*totals.by_unit.sum(axis=0)[:5])),
    )


def _stretched(judge: Floats) -> Floats:
    """The judge's values spread from 0 to 1, so that timid probabilities lose no power."""
    span = np.ptp(judge) if len(judge) else 0
    if not np.isfinite(span):
        raise ValueError("every judged item needs a value: leave out the errors")
    return (judge - judge.min()) / span if span else np.zeros(len(judge))


def rogan_gladen(
    people: ArrayLike, judge: ArrayLike, units: ArrayLike, target: ArrayLike, tasks: ArrayLike
) -> Transferred:
    """Correct the judge's `target` verdicts on `tasks` by its errors on other, labelled items.

    A task that has the same name in `units` and in `tasks` is resampled as one.
    """
    people, judge, target = (np.asarray(verdicts, bool) for verdicts in (people, judge, target))
    codes = numbered(np.concatenate([np.asarray(units, str), np.asarray(tasks, str)]))
    units, tasks = codes[: len(people)], codes[len(people) :]
    cells = np.concatenate([2 * ~judge + ~people, 4 + ~target])
    totals = Totals.of([cells == cell for cell in range(6)], codes, np.eye(6))
    fewest = min(len(np.unique(some)) for some in (units[people], units[~people], tasks))
    return Transferred(
        judged=len(target),
        labelled=len(people),
        corrected=one_class(people) or _by_chance(people, judge, units) or _fieller(totals, fewest),
        judge_only=share(target, tasks),
        sensitivity=share(judge[people], units[people]),
        specificity=share(~judge[~people], units[~people]),
    )


def _columns(labelled: Bools, people: Floats, judge: Floats) -> list[ArrayLike]:
    seen = labelled * judge
    return [labelled, people, seen, seen**2, people * judge, np.ones(len(judge)), judge]


def _weight(n: Floats, people: Floats, judge: Floats, squares: Floats, both: Floats) -> Floats:
    spread = np.maximum(squares - judge**2 / n, 1e-9)
    return np.clip((both - people * judge / n) / spread, 0, 1)


def _ppi_rate(*sums: Floats) -> Floats:
    n, people, judge, _, _, items, judge_on_all = sums
    return people / n + _weight(*sums[:5]) * (judge_on_all / items - judge / n)


def _informedness(tp: Floats, fp: Floats, fn: Floats, tn: Floats) -> Floats:
    return proportion(tp, fn) - proportion(fp, tn)


def _fieller(totals: Totals, tasks: int) -> Estimate:
    """The pass rates that could have given the judge's. A ratio's own interval is too wide."""
    from scipy.optimize import brentq

    def excess(rate: float) -> Estimate:
        def statistic(*cells: Floats) -> Floats:
            tp, fp, fn, tn, passed, failed = cells
            expected = rate * proportion(tp, fn) + (1 - rate) * proportion(fp, tn)
            return proportion(passed, failed) - expected

        return estimate(statistic, totals, (-1, 1), "the judge has no verdict to correct", tasks)

    def root(end: str) -> float:
        if getattr(at_none, end) <= 0 or getattr(at_all, end) >= 0:
            return float(getattr(at_none, end) > 0)
        return float(brentq(lambda rate: getattr(excess(rate), end), 0, 1, xtol=1e-6))

    at_none, at_all = excess(0), excess(1)
    if at_none.value is None or at_all.value is None:
        return at_none
    value = np.clip(at_none.value / (at_none.value - at_all.value), 0, 1)
    if at_none.undefined:
        return Estimate(value=value, undefined=at_none.undefined)
    low, high = min(root("low"), value), max(root("high"), value)
    if low == high:
        reason = "no pass rate fits: the judge errs differently here than on the labelled items"
        return Estimate(value=value, undefined=reason)
    return Estimate(value=value, low=low, high=high)


def _by_chance(people: Bools, judge: Bools, units: ArrayLike) -> Estimate | None:
    skill = estimate(_informedness, confusion_totals(people, judge, units), (-1, 1))
    if (skill.value or 0) <= 0 or (skill.low is not None and skill.low <= 0):
        return Estimate(undefined="the labels do not show that the judge is better than chance")
    return None
