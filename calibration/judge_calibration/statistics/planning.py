"""How many more labels a narrower interval would take."""

import math

import numpy as np
from numpy.typing import ArrayLike

from judge.interval import Floats, numbered
from judge.record import Record
from judge_calibration.statistics.correction import Corrected, ppi
from judge_calibration.statistics.ratings import Codes

# Few labels share a task, so the judge's own clustering counts as this many labelled pairs.
_TRUST = 200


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
        narrowest = min(present, _narrowest(people, judge, units, now))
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


def _narrowest(people: Floats, judge: Floats, units: Codes, now: Corrected) -> float:
    """The width that is due to having only these tasks, which no label removes."""
    from scipy.special import stdtrit

    labelled, sizes = ~np.isnan(people), np.bincount(units)
    seen, pairs = _likeness(people[labelled], units[labelled])
    # The judge's errors blur the differences between tasks.
    guess = min(_likeness(judge, units)[0] / max(now.weight, 0.5), 1)
    likeness = (pairs * seen + _TRUST * guess) / (pairs + _TRUST)
    inflation = 1 + max(likeness, 0) * (sizes @ sizes / len(units) - 1)
    rate = np.clip(now.corrected.value or 0, 0.5 / now.labelled, 1 - 0.5 / now.labelled)
    freedom = len(sizes) - 1
    variance = rate * (1 - rate) / len(units) * inflation * len(sizes) / freedom
    return float(2 * stdtrit(freedom, 0.975) * np.sqrt(variance))


def _likeness(values: Floats, units: Codes) -> tuple[float, int]:
    """The correlation between two items of one task, and the number of such pairs."""
    centred, sizes = values - values.mean(), np.bincount(units)
    pairs = int(sizes @ (sizes - 1)) // 2
    if not pairs or not np.ptp(values):
        return 0, 0
    products = (np.sum(np.bincount(units, centred) ** 2) - centred @ centred) / 2
    return float(products / pairs / centred.var()), pairs
