"""How one verdict came about, for whoever keeps verdicts as they are made."""

from dataclasses import dataclass
from typing import Protocol

from judge.case import Case
from judge.context import Context
from judge.models.chat import Call
from judge.result import RequirementResult
from judge.task import Requirement


@dataclass(frozen=True)
class Hearing:
    """A verdict with all that stood behind it. `context` is good only while the run lasts."""

    result: RequirementResult
    case: Case
    context: Context
    calls: tuple[Call, ...]


class Docket(Protocol):
    """Keeps one run's verdicts. It is called from many threads."""

    def known(self, requirement: Requirement) -> RequirementResult | None:
        """The verdict that was reached on the very same inputs, which is not reached again."""

    def enter(self, hearing: Hearing) -> None:
        """Keep a verdict that was just made."""
