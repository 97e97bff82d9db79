"""How well `p_pass` orders the items: ROC AUC and precision against recall."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from judge.estimate import Estimate, share
from judge.interval import Floats, Totals, estimate, numbered
from judge.record import Record
from judge_calibration.statistics.agreement import Bools

POINTS = 200
MARKS = 9
# An unseen mistake is taken to tie with the other class, not to lie beyond all of it.
_TIED = 0.5


class Point(Record):
    """What calling every item from `threshold` outwards one of the class would give."""

    threshold: float
    """A `p_pass`: a pass is at least this, and a fail at most."""
    precision: float
    recall: float


class Mark(Record):
    """A point of the curve, with its intervals."""

    threshold: float
    precision: Estimate
    recall: Estimate


class Curve(Record):
    """One class's precision against its recall, by rising recall. Empty with one class only."""

    average_precision: Estimate
    points: tuple[Point, ...] = ()
    marks: tuple[Mark, ...] = ()


def auc(people: Bools, p_pass: Floats, units: NDArray[np.intp]) -> Estimate:
    """The chance that a passed item has a higher `p_pass` than a failed one; ties count half."""
    level = numbered(p_pass)
    passes, fails = np.bincount(level, people), np.bincount(level, ~people)
    fails_below = ((np.cumsum(fails) - fails / 2) / fails.sum())[level]
    passes_above = 1 - ((np.cumsum(passes) - passes / 2) / passes.sum())[level]
    area = fails_below[people].mean()
    columns = [people * fails_below, people, ~people * passes_above, ~people]
    extremes = _TIED * np.array([[0, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1]])
    totals = Totals.of(columns, units, extremes)
    fewest = min(len(np.unique(units[side])) for side in (people, ~people))
    # Either class's mean placement is the area, and each carries its own part of the error.
    return estimate(lambda a, p, b, f: a / p + b / f - area, totals, informative=fewest)


def curve(wanted: Bools, p_pass: Floats, units: NDArray[np.intp], sign: Literal[1, -1]) -> Curve:
    """The curve of the `wanted` items, sought from the top of `p_pass`, or from the bottom."""
    scores, level = np.unique(-sign * p_pass, return_inverse=True)
    thresholds, hits = np.abs(scores), np.bincount(level, wanted)
    called = np.cumsum(np.bincount(level))
    precision, recall = np.cumsum(hits) / called, np.cumsum(hits) / hits.sum()
    points = [
        Point(threshold=thresholds[at], precision=precision[at], recall=recall[at])
        for at in _thinned(recall, POINTS)
    ]
    marks = [
        Mark(
            threshold=thresholds[at],
            precision=share(wanted[level <= at], units[level <= at]),
            recall=share(level[wanted] <= at, units[wanted]),
        )
        for at in np.unique(np.searchsorted(recall, np.arange(1, MARKS + 1) / (MARKS + 1)))
    ]
    area = average_precision(wanted, level, units)
    return Curve(average_precision=area, points=tuple(points), marks=tuple(marks))


def average_precision(wanted: Bools, level: NDArray[np.intp], units: NDArray[np.intp]) -> Estimate:
    """The mean precision at the wanted items, where `level` is 0 for those called first."""
    hits, called = np.bincount(level, wanted), np.cumsum(np.bincount(level))
    precision = np.cumsum(hits) / called
    # An item also moves the precision at every wanted item after it. These effects sum to zero.
    lift, drag = (np.cumsum((hits * by / called)[::-1])[::-1] for by in (1, precision))
    effect = wanted * (precision + lift)[level] - drag[level]
    totals = Totals.of([effect, wanted], units, _TIED * np.array([[0, 1], [1, 1]]))
    return estimate(np.divide, totals, informative=len(np.unique(units[wanted])))


def _thinned(recall: Floats, most: int) -> NDArray[np.intp]:
    if len(recall) <= most:
        return np.arange(len(recall))
    spread = np.searchsorted(recall, np.linspace(0, 1, most - 1))
    return np.union1d(spread, [len(recall) - 1])
