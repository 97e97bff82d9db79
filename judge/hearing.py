"""How one verdict came about, for whoever keeps verdicts as they are made."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from judge.case import Case
from judge.context import Context
from judge.folders import Location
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


class Docket:
    """Keeps one run's verdicts, though this one keeps none. It is called from many threads."""

    def open(self, context: Context) -> None:
        """Called once, before any requirement is taken up."""

    def known(self, requirement: Requirement) -> RequirementResult | None:
        """The verdict that was reached on the very same inputs, which is not reached again."""
        return None

    def attend(self, requirement: Requirement) -> AbstractContextManager[None]:
        """Held, in the requirement's own thread, while it is judged and entered."""
        return nullcontext()

    def enter(self, hearing: Hearing) -> None:
        """Keep a verdict that was just made."""


@dataclass(frozen=True)
class Sitting:
    """Who follows one run, and where its traces go. Setting `stop` ends it."""

    agent: str | None = None
    on_result: Callable[[RequirementResult], None] | None = None
    record: Location | None = None
    docket: Docket = field(default_factory=Docket)
    stop: threading.Event = field(default_factory=threading.Event)
