"""A DSPy metric whose feedback is the judge's repair notes."""

from collections.abc import Mapping
from contextvars import Context
from dataclasses import KW_ONLY, dataclass, field
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dspy

from judge.errors import InputError
from judge.feedback import repair_notes
from judge.folders import Location
from judge.integrations.copies import write_files
from judge.integrations.given import Given, as_task
from judge.integrations.number import Unknown, check_at_least, one_number, unknown_choice
from judge.judging import Judge
from judge.text import listed, printable

__all__ = ["JudgeMetric", "MetricStopped"]

_FEEDBACK_CHARS = 4_000


class MetricStopped(BaseException):
    """The metric has no score. It is no `Exception`, since DSPy would count that as zero."""


class Graded(dspy.Prediction):  # type: ignore[misc]
    """A `score` with its `feedback`. BootstrapFewShot keeps a demonstration if this is true."""

    def __bool__(self) -> bool:
        return bool(self.passed)


@dataclass(frozen=True)
class JudgeMetric:
    """Grades a prediction against `task`, or else against each example's own `task` field.

    One of `folder`, `files` and `text` names the prediction's field that holds the work: a path,
    a mapping from names to content, or text, which is judged as a file called `text_as`.
    """

    task: Given | None = None
    _: KW_ONLY
    folder: str | None = None
    files: str | None = None
    text: str | None = None
    text_as: str = "answer.txt"
    judge: Judge = field(default_factory=Judge)
    unknown: Unknown = "fail"
    at_least: float = 1
    """The score from which a prediction is fit to be a demonstration."""
    stop_on_error: bool = True
    """If False, errors are plain exceptions, which DSPy logs and counts as its `failure_score`."""

    def __post_init__(self) -> None:
        unknown_choice(self.unknown)
        if sum(name is not None for name in (self.folder, self.files, self.text)) != 1:
            raise InputError(
                'name the field with the work, as one of folder=, files=, text="answer"'
            )
        check_at_least(self.at_least)

    def __call__(
        self, gold: Any, pred: Any, trace: Any = None, pred_name: Any = None, pred_trace: Any = None
    ) -> Graded:
        """The grade of the whole program, whichever predictor GEPA asks about."""
        try:
            # DSPy keeps the optimiser's trace and settings in context variables.
            return Context().run(self._grade, gold, pred)
        except Exception as error:
            if self.stop_on_error:
                raise MetricStopped(str(error)) from error
            raise

    def _grade(self, gold: Any, pred: Any) -> Graded:
        task = as_task(_field(gold, "task", "example") if self.task is None else self.task)
        with TemporaryDirectory(prefix="judge-") as scratch:
            workspace, refused = self._work(pred, Path(scratch))
            result = self.judge.run(task, workspace)
            score = one_number(result, self.unknown)
            feedback = repair_notes(result, workspace).markdown(_FEEDBACK_CHARS)
        if refused:
            names = listed(ascii(name[:100]) for name in refused)
            feedback += f"\nLeft out, since no file in the work can have such a name: {names}\n"
        return Graded(score=score, feedback=feedback, passed=score >= self.at_least)

    def _work(self, pred: Any, scratch: Path) -> tuple[Location, list[str]]:
        name = self.folder or self.files or self.text or ""
        # A program that made nothing is judged on an empty folder.
        if (value := _field(pred, name, "prediction")) in (None, ""):
            return scratch, []
        if self.folder and isinstance(value, str | PathLike):
            return value, []
        files = {self.text_as: value} if self.text else value
        if self.folder or not _is_files(files):
            wanted = "a path" if self.folder else "text" if self.text else "names with their text"
            raise InputError(f"the prediction's {name} is a {type(value).__name__}, not {wanted}")
        return scratch, write_files(files, scratch)


def _is_files(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(name, str) and isinstance(content, str | bytes)
        for name, content in value.items()
    )


def _field(record: Any, name: str, noun: str) -> Any:
    if name not in record:
        raise InputError(printable(f"the {noun} has no {name}, only {listed(record.keys())}"))
    return record[name]
