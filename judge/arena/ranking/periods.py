"""Days, weeks, months or years: the shortest of which a log spans only a few."""

from collections.abc import Iterator
from datetime import date

import numpy as np

from judge.arena.ranking.sample import Bools
from judge.interval import Floats

MOST_PERIODS = 16
_DAY = 86_400
# A smaller number gives an order, and no date.
_EARLIEST = 1e8
# 1 January 1970 was a Thursday.
_SINCE_MONDAY = 3


def periods(time: Floats | None) -> Iterator[tuple[str, date, Bools]]:
    """The name, the first day and the rows of each of the latest periods that has any, in order."""
    if time is None or not (known := time > _EARLIEST).any():
        return
    number = (time[known] // _DAY).astype(np.int64)
    day = number.astype("datetime64[D]")
    monday = day - (number + _SINCE_MONDAY) % 7
    choices = (day, ""), (monday, "week of "), (day.astype("M8[M]"), ""), (day.astype("M8[Y]"), "")
    start, prefix = next((c for c in choices if len(np.unique(c[0])) <= MOST_PERIODS), choices[-1])
    for first in np.unique(start)[-MOST_PERIODS:]:
        rows = known.copy()
        rows[known] = start == first
        yield f"{prefix}{first}", first.astype("datetime64[D]").item(), rows
