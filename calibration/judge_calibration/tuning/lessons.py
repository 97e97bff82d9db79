"""The judge's verdicts beside people's, and the split of their tasks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from judge.errors import InputError
from judge.fingerprints import digest
from judge.interval import MIN_UNITS
from judge.jobs import Job
from judge.masking import mask
from judge.profile import Precedent
from judge.result import RequirementResult, Result
from judge.text import counted
from judge_calibration.experiments.ablation.truth import Truth
from judge_calibration.labels.label import Item

_NOTE_CHARS = 300


@dataclass(frozen=True)
class Lesson:
    """One requirement that both ruled on."""

    task: str
    ruled: RequirementResult
    stated: float
    passed: bool
    note: str


def lessons(results: Sequence[Result], truth: Truth) -> dict[Item, Lesson]:
    """A lesson for each labelled requirement that did not end in `error`."""
    return {
        item: Lesson(item.task.casefold(), r, r.p_pass, truth.passed[item], _note(item, truth))
        for result in results
        for r in result.requirements
        if (item := Item(result.task, r.id, result.agent or "")) in truth.passed
        and r.p_pass is not None
    }


def precedents(jobs: Sequence[Job], truth: Truth) -> tuple[Precedent, ...]:
    """People's verdicts on these jobs, each once."""
    return tuple(dict.fromkeys(found for job in jobs for found in _precedents(job, truth)))


def split(jobs: Sequence[Job], seed: int) -> tuple[list[Job], list[Job]]:
    """Half the tasks to learn from, and half held out. A task's agents stay together."""
    tasks = sorted(_by_task(jobs), key=lambda task: digest(seed, task))
    held = set(tasks[: max(MIN_UNITS, len(tasks) // 2)])
    return (
        [job for job in jobs if job.task.name.casefold() not in held],
        [job for job in jobs if job.task.name.casefold() in held],
    )


def refuse_bad_split(study: Sequence[Job], held: Sequence[Job], truth: Truth) -> None:
    """Raise `InputError` if nothing could be learned, or no gain fairly measured."""
    ours, theirs = _by_task(study), _by_task(held)
    if both := sorted(ours.keys() & theirs.keys()):
        raise InputError(f"the task {ours[both[0]].task.name!r} is in both sets; keep it in one")
    if not ours or len(theirs) < MIN_UNITS:
        raise InputError(
            f"tuning needs labels on {MIN_UNITS} tasks to hold out and one more to learn from, "
            f"and there are labels on {counted(len(ours) + len(theirs), 'task')}"
            + (f", {len(theirs)} of them held out" if ours else "")
        )
    if len(verdicts := set(truth.passed.values())) < 2:
        verb = "passed" if True in verdicts else "failed"
        raise InputError(f"people {verb} every item, and tuning needs both passes and fails")


def _by_task(jobs: Sequence[Job]) -> Mapping[str, Job]:
    return {job.task.name.casefold(): job for job in jobs}


def _precedents(job: Job, truth: Truth) -> Iterator[Precedent]:
    for requirement in job.task.requirements:
        item = Item(job.task.name, requirement.id, job.agent or "")
        # The check is asked whether a negated text holds, so a verdict on it would read backwards.
        if item in truth.passed and not requirement.negate:
            yield Precedent(
                task=job.task.name,
                requirement=mask(requirement.text),
                verdict="pass" if truth.passed[item] else "fail",
                note=_note(item, truth),
            )


def _note(item: Item, truth: Truth) -> str:
    return mask(truth.reasons.get(item, ""))[:_NOTE_CHARS]
