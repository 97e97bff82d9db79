"""The plain baseline: one model call on a workspace's concatenated source."""

from collections.abc import Sequence

from judge.errors import ModelError
from judge.folders import Location
from judge.jobs import Job
from judge.masking import mask
from judge.models.session import ChatSession
from judge.result import RequirementResult, Result, Verdict, score
from judge.task import Requirement
from judge.usage import Usage
from judge_calibration.experiments.plain.source import concatenate
from judge_calibration.experiments.running import seen_files


def judge_plainly(job: Job, chat: ChatSession, tokens: int, hide: Sequence[Location]) -> Result:
    """Verdicts with no evidence, so nothing checks them. `skipped` names what was not shown."""
    from judge_calibration.experiments.plain.program import ask

    source = concatenate(seen_files(job, hide), job.task, tokens)
    requirements = job.task.requirements
    try:
        grades = zip(requirements, ask(job.task, source, chat), strict=True)
        results = [_graded(r, g.verdict == "pass", g.p_pass, g.reason) for r, g in grades]
    except ModelError as error:
        results = [_result(r, "error", None, str(error)) for r in requirements]
    return Result(
        task=job.task.name,
        agent=job.agent,
        score=score(results),
        score_with_prerequisites=score(results, prerequisites=True),
        requirements=tuple(results),
        usage=chat.usage,
        model=chat.model.name,
        modules={},
        skipped=source.left_out,
    )


def _graded(requirement: Requirement, holds: bool, chance: float, reason: str) -> RequirementResult:
    if requirement.negate:
        holds, chance, reason = not holds, 1 - chance, f"This must be false to pass. {reason}"
    return _result(requirement, "pass" if holds else "fail", round(chance, 3), reason)


def _result(
    requirement: Requirement, verdict: Verdict, p_pass: float | None, reason: str
) -> RequirementResult:
    return RequirementResult(
        **requirement.model_dump(include={"id", "needs", "weight", "category"}),
        text=mask(requirement.text),
        verdict=verdict,
        p_pass=p_pass,
        reason=mask(reason),
        usage=Usage(),
    )
