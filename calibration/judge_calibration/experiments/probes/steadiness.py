"""Probes that change what should not matter: the occasion, the order, and the words around."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.case import Attempt, Case, Claim, Decision
from judge.context import Context
from judge.mentions import named_paths
from judge.protocols import Checker
from judge.registry import assemble
from judge.result import RequirementResult, Result
from judge.task import Requirement, Task
from judge_calibration.experiments.probes.copies import copied
from judge_calibration.experiments.probes.trial import REPEAT, Comparison, Trial

_README = re.compile(r"\bread ?me", re.IGNORECASE)


@dataclass(frozen=True)
class LastFirst:
    """A `check` that is shown its evidence in reverse."""

    check: Checker

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        return self.check.split(requirement, context)

    def decide(self, case: Case, context: Context) -> Decision:
        found = [_reversed(attempt) for attempt in case.attempts if attempt.findings.evidence]
        attempts = tuple(found.pop() if a.findings.evidence else a for a in case.attempts)
        return self.check.decide(case.model_copy(update={"attempts": attempts}), context)


@dataclass(frozen=True)
class Edited:
    """A probe that writes in a copy of the work."""

    name: str
    edit: Callable[[Path, Task], None]
    edits_readme: bool

    def __call__(self, trial: Trial) -> list[Comparison]:
        def arm() -> Result:
            with copied(trial.job, trial.files) as job:
                self.edit(job.workspace, job.task)
                return trial.run(self.name, trial.setting.judge(), job)

        both = trial.against_base(self.name, arm)
        return [replace(both, aside={r.id for r in both.before.requirements if self._bears_on(r)})]

    def _bears_on(self, result: RequirementResult) -> bool:
        """Whether the README may rightly settle it: by name, or as writing in no named file."""
        on_writing = any(ruling.claim.about == "writing" for ruling in result.claims)
        anywhere = on_writing and not named_paths(result.text)
        return self.edits_readme and (anywhere or _README.search(result.text) is not None)


def repeat(trial: Trial) -> list[Comparison]:
    """The same again, with no reply reused."""
    return [trial.against_base(REPEAT, lambda: trial.run(REPEAT, trial.setting.judge_afresh()))]


def reorder(trial: Trial) -> list[Comparison]:
    """The requirements last first, and each one's evidence too."""
    check, task = assemble(trial.setting.bench.base.modules).check, trial.job.task
    judge = trial.setting.judge(modules={"check": None if check is None else LastFirst(check)})
    job = replace(trial.job, task=task.model_copy(update={"requirements": task.requirements[::-1]}))
    return [trial.against_base("reorder", lambda: trial.run("reorder", judge, job))]


def _reversed(attempt: Attempt) -> Attempt:
    findings = attempt.findings.model_copy(update={"evidence": attempt.findings.evidence[::-1]})
    return attempt.model_copy(update={"findings": findings})
