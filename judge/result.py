"""What a run gives back. `Result` is the stored format."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from judge.case import Ruling
from judge.evidence import Evidence
from judge.record import Record
from judge.task import Source
from judge.trace import FaultKind
from judge.usage import Usage

Verdict = Literal["pass", "fail", "unknown", "error"]


class StepTaken(Record):
    """One step of the plan, in short."""

    slot: str
    found: int = 0
    """Pieces of checked evidence that it added."""
    searched: str | None = None
    complete: bool = True
    failure: str | None = None


class RequirementResult(Record):
    """The verdict on one requirement, and what it rests on."""

    id: str
    text: str
    verdict: Verdict
    p_pass: float | None
    """The judge's best guess; None only on `error`."""
    reason: str
    evidence: tuple[Evidence, ...] = ()
    searched: tuple[str, ...] = ()
    """What was looked through, where the verdict rests on absence."""
    first_wrong_step: int | None = None
    """The step of the trajectory at which a requirement about conduct was first broken."""
    needs: tuple[str, ...] = ()
    weight: float = 1
    category: str | None = None
    sources: tuple[Source, ...] = ()
    claims: tuple[Ruling, ...] = ()
    steps: tuple[StepTaken, ...] = ()
    usage: Usage

    @property
    def disagreed(self) -> bool:
        """Whether one judge passed a claim that another failed. `claims` hold the votes."""
        return any(ruling.disagreed for ruling in self.claims)


class FaultFound(Record):
    """A fault that exploring the app turned up, whether or not a requirement is about it."""

    kind: FaultKind
    control: str | None
    url: str
    detail: str
    evidence: Evidence


class Score(Record):
    """The weighted share that passes. `low` counts unknown and error as failed, `high` not."""

    low: float
    high: float


class Result(Record):
    """The grade of one workspace."""

    format: Literal[1] = 1
    task: str
    agent: str | None = None
    """Whose work this is, if the user said."""
    score: Score
    score_with_prerequisites: Score
    """A requirement counts only if those that it lists under `needs` pass too."""
    requirements: tuple[RequirementResult, ...]
    first_wrong_step: int | None = None
    """The earliest of the requirements' own."""
    usage: Usage
    model: str
    modules: dict[str, str]
    profile: str | None = None
    """The hash of the profile that tuned the verdicts."""
    tuned_on_task: bool = False
    """The profile has seen people's labels on this task, so agreement with them is too good."""
    threshold: float = 0.5
    """Whoever must decide an `unknown` should pass it from this `p_pass` up."""
    addressed_to_judge: tuple[Evidence, ...] = ()
    """Text in the work that tries to instruct its grader."""
    skipped: dict[str, str]
    """Paths that were not looked into, each with the reason."""
    faults: tuple[FaultFound, ...] = ()
    traces: str | None = None
    """The folder of traces, if the work was run. In a saved result it is relative to the file."""

    def __getitem__(self, requirement_id: str) -> RequirementResult:
        return {result.id: result for result in self.requirements}[requirement_id]

    def _repr_html_(self) -> str:
        from judge.terminal import result_html

        return result_html(self)


class Answer(Record):
    """The reply to a question about a workspace."""

    format: Literal[1] = 1
    question: str
    answer: str | None
    """None where no model wrote one, or none of its quotes checked out."""
    evidence: tuple[Evidence, ...]
    searched: tuple[str, ...]
    usage: Usage
    model: str


def earliest(steps: Iterable[int | None]) -> int | None:
    """The first of the steps that are known."""
    return min((step for step in steps if step is not None), default=None)


def score(results: Sequence[RequirementResult], prerequisites: bool = False) -> Score:
    """Score verdicts. Prerequisites are the listed ones only, not theirs in turn, as in DevAI."""
    verdicts = {result.id: result.verdict for result in results}

    def rests_on(result: RequirementResult) -> tuple[str, ...]:
        return (result.id, *result.needs) if prerequisites else (result.id,)

    def share(counts: Callable[[Verdict], bool]) -> float:
        earned = sum(r.weight for r in results if all(counts(verdicts[i]) for i in rests_on(r)))
        return round(earned / sum(result.weight for result in results), 12)

    return Score(low=share(lambda v: v == "pass"), high=share(lambda v: v != "fail"))
