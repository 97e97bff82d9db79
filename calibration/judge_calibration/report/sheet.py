"""Verdicts as columns: 1 for a pass, 0 for a fail, and NaN where there is neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from judge.estimate import Estimate, share
from judge.interval import Floats
from judge.record import Record
from judge_calibration.labels.label import Label
from judge_calibration.labels.pairing import Pair
from judge_calibration.statistics.agreement import Agreement, Bools, agreement
from judge_calibration.statistics.ratings import Codes

Unknown = Literal["exclude", "guess", "fail"]
_Figures = TypeVar("_Figures", bound=Record)


class Coverage(Record):
    """How many of some items the judge decided. The three counts add up to `items`."""

    items: int
    decided: int
    unknown: int
    error: int
    rate: Estimate


@dataclass(frozen=True)
class Verdicts:
    """A judge's verdicts, and the task of each."""

    verdict: NDArray[np.str_]
    p_pass: Floats
    tasks: Codes
    threshold: Floats

    @classmethod
    def of(cls, labels: Sequence[Label]) -> Self:
        """An error has no `p_pass`, whatever its row says."""
        p_pass = [None if label.verdict == "error" else label.p_pass for label in labels]
        return cls(
            np.array([label.verdict for label in labels], str),
            np.array(p_pass, float),
            coded([label.item.task for label in labels]),
            np.array([label.threshold for label in labels], float),
        )

    def __getitem__(self, rows: Codes | NDArray[np.bool_]) -> Self:
        return type(self)(
            self.verdict[rows], self.p_pass[rows], self.tasks[rows], self.threshold[rows]
        )

    def calls(self, unknown: Unknown) -> Floats:
        """The verdicts once `unknown` is treated as asked. An error is never a verdict."""
        calls = np.where(self.verdict == "fail", 0, np.where(self.verdict == "pass", 1, np.nan))
        undecided = self.verdict == "unknown"
        if unknown == "fail":
            calls[undecided] = 0
        elif unknown == "guess":
            calls[undecided] = np.heaviside((self.p_pass - self.threshold)[undecided], 1)
        return calls

    def coverage(self) -> Coverage:
        """Coverage counts the judge's own decisions, so it does not depend on `unknown`."""
        unknown, error = self.verdict == "unknown", self.verdict == "error"
        decided = ~(unknown | error)
        return Coverage(
            items=len(decided),
            decided=int(decided.sum()),
            unknown=int(unknown.sum()),
            error=int(error.sum()),
            rate=share(decided, self.tasks),
        )


@dataclass(frozen=True)
class Sheet:
    """The items that people and the judge share, with a row for each pair."""

    pairs: Sequence[Pair]
    truth: Floats
    """People's verdict; NaN on a tie."""
    judge: Verdicts
    calls: Floats
    unknown: Unknown

    def agreement(self, rows: Codes | slice = slice(None)) -> Agreement:
        """On those of the rows where both sides have a verdict."""
        truth, calls, tasks = self.truth[rows], self.calls[rows], self.judge.tasks[rows]
        both = present(truth, calls)
        return agreed(truth[both] == 1, calls[both] == 1, tasks[both])


def agreed(people: Bools, judge: Bools, tasks: Codes) -> Agreement:
    """Where nothing is compared, that is why each figure is undefined, and no class is missing."""
    figures = agreement(people, judge, tasks)
    return figures if len(people) else undefined(figures, "no item has a verdict from both sides")


def undefined(figures: _Figures, why: str) -> _Figures:
    """The same record with each of its estimates undefined."""
    if isinstance(figures, Estimate):
        return type(figures)(undefined=why)
    parts = {name: undefined(part, why) for name, part in figures if isinstance(part, Record)}
    return figures.model_copy(update=parts)


def present(*columns: Floats) -> NDArray[np.bool_]:
    """The rows in which every column has a value."""
    return np.asarray(~np.isnan(columns).any(axis=0))


def coded(names: Sequence[str]) -> Codes:
    """Numbers in the names' order. An array of strings would pad each to the longest one."""
    code = {name: index for index, name in enumerate(sorted(set(names)))}
    return np.array([code[name] for name in names], np.intp)
