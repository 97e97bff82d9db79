"""What `judge diff --json` prints."""

from typing import Literal

from judge.estimate import Estimate
from judge.evidence import Evidence
from judge.record import Record
from judge.result import Score, Verdict

Outcome = Literal["worse", "better", "unsettled", "noise", "too_few_tasks"]
Kind = Literal["regressed", "fixed", "reworded", "unsettled", "error"]
"""Pass to fail; fail to pass; either, on new wording; to or from `unknown`; to or from `error`."""
State = Literal["unjudged_after", "removed", "unjudged_before", "added"]
Cause = Literal[
    "work", "requirement", "model", "modules", "settings", "release", "nothing", "unrecorded"
]


class Movement(Record):
    """A mean change in score, second side minus first."""

    change: Estimate
    p: float
    """Of the exact two-sided test, adjusted for the number of agents."""


class Comparison(Record):
    """One agent's paired runs, or everyone's, on the requirements that both sides judged."""

    agent: str | None
    """None for the runs that name no agent, and for everyone."""
    runs: int
    tasks: int
    before: Score | None
    after: Score | None
    settled: Movement
    """From changes between pass and fail alone."""
    low: Movement
    high: Movement
    outcome: Outcome

    def fell(self, level: float = 1) -> bool:
        """Whether the score fell by any of the three counts, with a p-value within `level`."""
        moves = (self.settled, self.low, self.high)
        return any((move.change.value or 0) < -1e-12 and move.p <= level for move in moves)


class Finding(Record):
    """One side's verdict on a requirement."""

    id: str
    text: str
    verdict: Verdict
    reason: str
    evidence: tuple[Evidence, ...]
    searched: tuple[str, ...]


class Change(Record):
    """A requirement whose verdict differs."""

    task: str | None
    agent: str | None
    line: str
    """The name of the run on the second side."""
    kind: Kind
    causes: tuple[Cause, ...]
    """What else differs. `nothing` is the judge's own noise; `unrecorded` may be the work."""
    before: Finding
    after: Finding


class Edit(Record):
    """A requirement that was added, removed or reworded. It is in no figure."""

    task: str | None
    id: str
    before: str | None
    after: str | None


class Unpaired(Record):
    """A line that is in no figure, since one side lacks it or could not judge it."""

    name: str
    task: str | None
    agent: str | None
    state: State
    problem: str | None = None


class Diff(Record):
    """Two sets of results, compared."""

    format: Literal[1] = 1
    overall: Comparison
    agents: tuple[Comparison, ...]
    """The largest fall first."""
    changes: tuple[Change, ...]
    """Regressions first."""
    unchanged: int
    requirements: tuple[Edit, ...]
    lines: tuple[Unpaired, ...]
    errors: int
    """The second side's verdicts that are `error`, and its lines that have no result."""
    notes: tuple[str, ...]
