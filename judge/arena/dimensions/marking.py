"""Find one conversation's marks."""

from collections.abc import Sequence

from judge.arena.dimensions.marks import Marks
from judge.arena.signal import Signal
from judge.trajectory import Trajectory


def mark(run: Trajectory, signals: Sequence[Signal]) -> Marks:
    """The counts of one conversation."""
    return Marks()
