"""Agreement against coverage: what a judge gains by answering only where it is surest."""

import numpy as np
from numpy.typing import ArrayLike

from judge.estimate import Estimate, share
from judge.interval import numbered
from judge.record import Record

STEPS = 20


class Step(Record):
    """The `n` surest items."""

    n: int
    coverage: float
    alignment: Estimate
    decided: bool
    """Whether the judge decided them all. The last such step is the judge as it stands."""


def by_coverage(
    people: ArrayLike,
    judge: ArrayLike,
    p_pass: ArrayLike,
    decided: ArrayLike,
    units: ArrayLike,
    total: int | None = None,
) -> tuple[Step, ...]:
    """Take the decided items first, then the others, each from the surest down.

    `judge` holds the verdict, or the guess where there is none, and `p_pass` may be NaN. Items
    that are equally sure enter together. `total` also counts items with no guess, such as errors.
    """
    judge, decided, units = np.asarray(judge, bool), np.asarray(decided, bool), numbered(units)
    right, p_pass = np.asarray(people, bool) == judge, np.asarray(p_pass, float)
    # Rounded, because 1 - 0.9 is not 0.1.
    doubt = np.nan_to_num(np.where(judge, 1 - p_pass, p_pass), nan=0.5).round(12)
    level = numbered(doubt + 2 * ~decided)
    taken = np.cumsum(np.bincount(level))
    sizes = np.append(np.arange(1, STEPS + 1) * len(right) / STEPS, decided.sum())
    kept = (level <= last for last in np.unique(np.searchsorted(taken, sizes[sizes > 0])))
    return tuple(
        Step(
            n=int(inside.sum()),
            coverage=inside.sum() / (total or len(right)),
            alignment=share(right[inside], units[inside]),
            decided=bool(decided[inside].all()),
        )
        for inside in kept
    )
