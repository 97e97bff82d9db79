"""A weakness, as the terminal, the page and `--json` all take it."""

from typing import Literal

from pydantic import Field

from judge.arena.signal import Signal
from judge.estimate import Estimate
from judge.record import Record

Verdict = Literal["clear", "noise", "not_behind"]


class Line(Record):
    """A turn in short. Its text is `before`, `marked` and `after` together."""

    step: int
    role: str
    before: str
    marked: str = ""
    after: str = ""
    skipped: int = 0
    """The turns left out just before it."""


class Example(Record):
    """A conversation of the store, and the signal in it that counts against the model."""

    conversation: str
    category: str
    signal: Signal | None
    """None if all that is wrong with it is that a good signal is missing."""
    lines: tuple[Line, ...] = Field(default=(), exclude=True)
    later: int = Field(default=0, exclude=True)
    """The turns after the last line."""


class Weakness(Record):
    """The category or signal that costs a model most, of the `among` that could be measured."""

    name: str
    gap: Estimate
    """To the average model: a category's net improvement, or the gap in a signal's rate."""
    among: int
    verdict: Verdict
    """`clear` is behind the average model by more than the worst of so many would be by chance."""
    also: tuple[str, ...] = ()
    """The others in which the model is clearly behind."""
    examples: tuple[Example, ...] = ()
