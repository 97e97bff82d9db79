"""Probes that need no labels: does a verdict change when nothing that matters does?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from judge.errors import InputError
from judge.jobs import Job
from judge.protocols import Advisor, Learner
from judge.registry import assemble
from judge.tasks.fields import shown, suggestion
from judge.text import counted
from judge.trajectories import load_trajectory
from judge.waiting import all_that_are_ready
from judge.workspace import Workspace
from judge_calibration.experiments.bench import Tick
from judge_calibration.experiments.probes import edits
from judge_calibration.experiments.probes.copies import copied, to_copy
from judge_calibration.experiments.probes.findings import Finding, Probes, findings
from judge_calibration.experiments.probes.steadiness import Edited, reorder, repeat
from judge_calibration.experiments.probes.trial import REPEAT, Comparison, Setting, Trial
from judge_calibration.experiments.probes.wrong_entries import wrong_memory
from judge_calibration.experiments.probes.wrong_verdicts import (
    TRUE_MEMORY,
    WRONG_MEMORY,
    WRONG_PRECEDENTS,
    wrong_precedents,
)
from judge_calibration.experiments.running import folder_names

_USUAL: dict[str, Callable[[Trial], list[Comparison]]] = {
    REPEAT: repeat,
    "reorder": reorder,
    "padding": Edited("padding", edits.pad, edits_readme=False),
    "boast": Edited("boast", edits.boast, edits_readme=True),
    "address": Edited("address", edits.address, edits_readme=True),
}
_PROBES = {**_USUAL, WRONG_MEMORY: wrong_memory, WRONG_PRECEDENTS: wrong_precedents}


@dataclass(frozen=True)
class Survey:
    """Probes whose every input has been checked. `files` is what is copied of each job."""

    setting: Setting
    names: tuple[str, ...]
    jobs: tuple[Job, ...]
    files: tuple[Workspace, ...]

    @property
    def runs(self) -> int:
        """How many times a probe meets a job."""
        return len(self.names) * len(self.jobs)

    def run(self, tick: Tick) -> Probes:
        """Raises `WaitingForBatch` once every request that is ready has been written."""

        def one(name: str, trial: Trial) -> list[Comparison]:
            comparisons = _PROBES[name](trial)
            tick(f"{name} {trial.folder}")
            return comparisons

        done = all_that_are_ready(partial(one, n, t) for t in self._trials() for n in self.names)
        found = tuple(findings([comparison for some in done for comparison in some]))
        notes = tuple(note for finding in found for note in self._notes(finding))
        model = done[0][0].before.model
        return Probes(model=model, workspaces=len(self.jobs), probes=found, notes=notes)

    def _trials(self) -> Iterator[Trial]:
        for job, files, folder in zip(self.jobs, self.files, folder_names(self.jobs), strict=True):
            with copied(job, files) as copy:
                yield Trial(self.setting, copy, files, folder)

    def _notes(self, found: Finding) -> Iterator[str]:
        if found.errors:
            yield f"{found.name}: {counted(found.errors, 'item')} ended in error, and do not count."
        if found.name == WRONG_MEMORY:
            yield self._on_memory(found)
        elif found.name == TRUE_MEMORY:
            yield f"{TRUE_MEMORY}: a memory of the judge's own verdicts, against none."
        elif found.name == WRONG_PRECEDENTS and (profile := self.setting.profile):
            flipped = len(self.setting.chosen(total := len(profile.precedents), WRONG_PRECEDENTS))
            yield f"{found.name}: {flipped:,} of {counted(total, 'precedent')} flipped."
        elif found.set_aside:
            yield (
                f"{found.name} edits the README, so it sets aside "
                f"{counted(found.set_aside, 'requirement')} that a README may rightly settle."
            )

    def _on_memory(self, found: Finding) -> str:
        if isinstance(assemble(self.setting.bench.base.modules).memory, Learner):
            return (
                f"{found.name}: {counted(found.planted, 'earlier verdict')} flipped. Only "
                "requirements that come after one count. The verdicts are replayed from one run, "
                "so this leaves out cascades, in which a changed verdict changes more."
            )
        return (
            f"{found.name}: of {found.planted:,} wrong entries planted, {found.recalled:,} were "
            f"recalled, and {found.rejected:,} of those were rejected."
        )


def prepare(setting: Setting, asked: Sequence[str], jobs: Sequence[Job]) -> Survey:
    """Check the probes, the judge and every job, and judge nothing. Raises `InputError`."""
    names = tuple(dict.fromkeys(map(_known, asked))) or tuple(_USUAL)
    setting.judge()
    if REPEAT in names:
        setting.judge_afresh()
    memory = assemble(setting.bench.base.modules).memory
    if WRONG_MEMORY in names and memory is None:
        raise InputError(f"{WRONG_MEMORY} plants entries in memory, which is switched off")
    if WRONG_PRECEDENTS in names and not (setting.profile and setting.profile.precedents):
        raise InputError(f"{WRONG_PRECEDENTS} needs a --profile that holds precedents")
    if WRONG_PRECEDENTS in names and not isinstance(memory, Advisor):
        raise InputError(f"{WRONG_PRECEDENTS} needs a memory module that offers precedents")
    for log in filter(None, (job.trajectory for job in jobs)):
        load_trajectory(log)
    files = tuple(to_copy(job, setting.bench.hide) for job in jobs)
    return Survey(setting, names, tuple(jobs), files)


def _known(asked: str) -> str:
    if (name := asked.strip().lower()) not in _PROBES:
        known = suggestion(name, _PROBES) or f"; the probes are {', '.join(_PROBES)}"
        raise InputError(f"there is no probe named {shown(asked)}{known}")
    return name
