"""How many more labels a narrower interval would take."""

import math

import numpy as np
from numpy.typing import ArrayLike

from judge.interval import Floats, numbered
from judge.record import Record
from judge_calibration.statistics.correction import ppi, stretched
from judge_calibration.statistics.ratings import Codes


class LabelsNeeded(Record):
    """A forecast for the corrected pass rate. Widths are from `low` to `high`."""

    width: float
    more: int | None = None
    """Further random labels. None where `undefined` says why there is no such number."""
    narrowest: float | None = None
    """The width to expect if every judged item were labelled."""
    undefined: str | None = None


def labels_needed(
    people: ArrayLike, judge: ArrayLike, units: ArrayLike, width: float
) -> LabelsNeeded:
    """Forecast the labels that would bring `ppi`, on the same arrays, down to `width`."""
    people, judge, units = np.asarray(people, float), np.asarray(judge, float), numbered(units)
    now = ppi(people, judge, units)
    if now.corrected.low is None or now.corrected.high is None:
        return LabelsNeeded(width=width, undefined=now.corrected.undefined)
    present = now.corrected.high - now.corrected.low
    narrowest = present
    if now.labelled < now.judged:
        narrowest = min(present, _narrowest(people, now.weight * stretched(judge), units))
    if present <= width:
        return LabelsNeeded(width=width, more=0, narrowest=narrowest)
    if width <= narrowest:
        reason = "labelling every judged item would not be enough: judge more tasks"
        return LabelsNeeded(width=width, narrowest=narrowest, undefined=reason)
    # The rest of the variance comes from sampling the labels, and falls as 1/n - 1/N.
    left = (width**2 - narrowest**2) / (present**2 - narrowest**2)
    labels = 1 / (left / now.labelled + (1 - left) / now.judged)
    more = min(math.ceil(labels), now.judged) - now.labelled
    return LabelsNeeded(width=width, more=more, narrowest=narrowest)


def _narrowest(people: Floats, predicted: Floats, units: Codes) -> float:
    """The width that is due to having only these tasks, which no label removes."""
    from scipy.special import stdtrit

    labelled, sizes = ~np.isnan(people), np.bincount(units)
    predicted = predicted - predicted.mean()
    by_task, own = np.bincount(units, predicted), units[labelled]
    errors = (people - predicted)[labelled]
    errors -= errors.mean()
    pairs = np.sum(np.bincount(own) ** 2) - len(own)
    alike = (np.sum(np.bincount(own, errors) ** 2) - errors @ errors) / max(pairs, 1)
    along = np.mean(errors * (by_task[own] - predicted[labelled]))
    # What errors share within a task is hard to see in few labels, but is never taken as a gain.
    shared = max(0, alike * np.sum(sizes * (sizes - 1)) + 2 * along * len(units))
    variance = (by_task @ by_task + len(units) * errors.var() + shared) / len(units) ** 2
    freedom = len(sizes) - 1
    return float(2 * stdtrit(freedom, 0.975) * np.sqrt(variance * len(sizes) / freedom))
