"""Scores corrected by people's labels. The statistics plug in, as `judge calibrate` does."""

from collections.abc import Callable, Iterable
from importlib.metadata import entry_points
from pathlib import Path

from judge.errors import InputError
from judge.estimate import Estimate
from judge.record import Record
from judge.store.entry import Entry

ENTRY_POINTS = "judge.corrections"


class CorrectedScore(Record):
    """The share of requirements that people would pass, each counted once whatever its weight."""

    agent: str | None
    labelled: int
    corrected: Estimate
    people_only: Estimate
    judge_only: Estimate
    """The share of its decided requirements that the judge passed."""


class Correction(Record):
    """What a sample of people's labels says of all the verdicts."""

    overall: CorrectedScore
    agents: tuple[CorrectedScore, ...]
    """Empty where there is only one."""
    reading: tuple[str, ...]
    """How far the judge agrees with people, in plain words."""
    warnings: tuple[str, ...]


def correct(labels: Path, entries: Iterable[Entry]) -> Correction:
    """Correct the entries' scores by the labels in a file or folder."""
    for point in entry_points(group=ENTRY_POINTS, name="default"):
        corrector: Callable[[Path, Iterable[Entry]], Correction] = point.load()
        return corrector(labels, entries)
    raise InputError("--labels needs the calibration package; install agentic-judge again")
