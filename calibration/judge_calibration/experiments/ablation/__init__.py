"""Compare configurations of the judge on a labelled set."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from judge.errors import InputError
from judge.fingerprints import digest
from judge.jobs import Job
from judge.once import Once
from judge.result import Result
from judge.saved import RESULT
from judge.text import counted
from judge.waiting import all_that_are_ready
from judge_calibration.experiments.ablation.entrants import Entrant, enter, seen_tasks, warm_up
from judge_calibration.experiments.ablation.receipts import job_digest, store, stored
from judge_calibration.experiments.ablation.scoring import Showing, tabulate
from judge_calibration.experiments.ablation.table import Ablation
from judge_calibration.experiments.ablation.truth import Truth
from judge_calibration.experiments.bench import Bench, Tick
from judge_calibration.experiments.configuration import BASE, PLAIN, Configuration
from judge_calibration.experiments.meter import Cost, total
from judge_calibration.experiments.running import folder_names

log = logging.getLogger("judge")
MAX_CONFIGURATIONS = 100


@dataclass(frozen=True)
class Study:
    """An ablation whose every input has been checked. `works` holds each job's hash."""

    bench: Bench
    entrants: tuple[Entrant, ...]
    truth: Truth
    works: tuple[str, ...]
    out: Path
    independent: bool
    notes: tuple[str, ...]

    @property
    def runs(self) -> int:
        """How many results it needs."""
        return len(self.entrants) * len(self.works)

    def run(self, tick: Tick) -> Ablation:
        """Judge what is not stored yet. Raises `WaitingForBatch` once all else is done."""
        done: dict[str, list[tuple[Result, Cost]]] = {e.name: [] for e in self.entrants}
        warmed = Once()

        def one(entrant: Entrant, job: Job, folder: Path, inputs: str) -> None:
            outcome = kept = stored(folder, inputs)
            if outcome is None:
                warmed(warm_up, partial(warm_up, self.entrants, self.bench, job))
                outcome = entrant.run(job)
                store(folder, inputs, *outcome)
            done[entrant.name].append(outcome)
            tick(f"{entrant.name} {folder.name}{' (stored)' if kept else ''}")

        all_that_are_ready(partial(one, *turn) for turn in self._turns())
        showings = [self._showing(entrant, done[entrant.name]) for entrant in self.entrants]
        return tabulate(showings, self.independent, self.notes)

    def _showing(self, entrant: Entrant, outcomes: Sequence[tuple[Result, Cost]]) -> Showing:
        results, costs = zip(*outcomes, strict=True)
        return Showing(entrant, results, total(costs), self.truth.passed)

    def _turns(self) -> Iterator[tuple[Entrant, Job, Path, str]]:
        """Configurations take turns to go first, since whichever does warms the cache."""
        jobs = zip(self.truth.jobs, folder_names(self.truth.jobs), self.works, strict=True)
        for number, (job, name, work) in enumerate(jobs):
            first = number % len(self.entrants)
            for entrant in (*self.entrants[first:], *self.entrants[:first]):
                yield entrant, job, self.out / entrant.name / name, digest(entrant.key, work)


def prepare(
    bench: Bench, others: Sequence[Configuration], truth: Truth, out: Path, independent: bool
) -> Study:
    """Check the base, the `others` and every job, and judge nothing. Raises `InputError`."""
    _refuse_clashes([bench.base, *others])
    entered = [enter(c, bench, out, independent) for c in (bench.base, *others)]
    entrants = tuple(e for e in entered if e.meter or not e.configuration.plain_tokens)
    warnings = [*seen_tasks(entrants, truth.jobs), *_strays(entrants, truth.jobs, out)]
    for warning in warnings:
        log.warning("%s", warning)
    notes = [*warnings, *truth.notes]
    if len(entrants) < len(entered):
        model = entrants[0].backend.name
        notes.append(f"The plain baseline is left out: it needs a chat model, and {model} is none.")
    works = tuple(job_digest(job, bench.hide) for job in truth.jobs)
    return Study(bench, entrants, truth, works, out, independent, tuple(notes))


def _refuse_clashes(configurations: Sequence[Configuration]) -> None:
    if len(configurations) > MAX_CONFIGURATIONS:
        raise InputError(f"there are more than {MAX_CONFIGURATIONS} configurations")
    for name, count in Counter(c.name.lower() for c in configurations).items():
        if count > 1:
            whose = ", which is the name of a built-in row" if name in (BASE, PLAIN) else ""
            raise InputError(f"{count} configurations are named {name}{whose}; rename one")


def _strays(entrants: Sequence[Entrant], jobs: Sequence[Job], out: Path) -> Iterator[str]:
    ours = set(folder_names(jobs))
    found = (file for entrant in entrants for file in (out / entrant.name).glob(f"*/{RESULT}"))
    if strays := sorted(file for file in found if file.parent.name not in ours):
        yield (
            f"{out} also holds {counted(len(strays), 'result')} from another set, such as "
            f"{strays[0]}. The table does not count such results; `judge calibrate` would."
        )
