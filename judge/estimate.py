"""A figure with its 95% interval."""

from judge.record import Record


class Estimate(Record):
    """What cannot be estimated is None, never NaN, and `undefined` then says why."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    undefined: str | None = None
