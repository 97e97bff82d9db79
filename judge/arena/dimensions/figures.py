"""The dimensions as the terminal, the page and `--json` all take them."""

from typing import Literal

from judge.estimate import Estimate
from judge.record import Record


class Figure(Record):
    """One model on one measure, with the conversations that could show it."""

    model: str
    estimate: Estimate
    """With no value it is not measured, and `undefined` says why."""
    conversations: int
    users: int


class Measure(Record):
    """A share from 0 to 1, or a mean number of steps or turns."""

    name: str
    title: str
    unit: Literal["percent", "number"]
    better: Literal["higher", "lower"]
    models: tuple[Figure, ...]
    """In the board's order."""


class Dimension(Record):
    """Measures that belong together. `key` says how to read them."""

    name: str
    title: str
    key: str
    measures: tuple[Measure, ...]
