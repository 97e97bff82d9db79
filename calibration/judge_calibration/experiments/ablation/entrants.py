"""A configuration that is ready to judge: checked, metered, and known by a hash."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from judge.errors import InputError
from judge.fingerprints import digest
from judge.jobs import Job
from judge.models.choice import Backend
from judge.models.scripted import ScriptedModel
from judge.profile import Profile, load_profile
from judge.registry import SLOTS, assemble
from judge.result import Result
from judge.text import counted
from judge_calibration.experiments.ablation.receipts import code_digest
from judge_calibration.experiments.bench import Bench
from judge_calibration.experiments.configuration import Configuration
from judge_calibration.experiments.meter import Cost, Meter
from judge_calibration.experiments.plain import judge_plainly
from judge_calibration.experiments.running import alone, run_job

_OWN_REPLIES = ".replies"


@dataclass(frozen=True)
class Entrant:
    """`key` changes whenever anything but the job could change a verdict."""

    configuration: Configuration
    backend: Backend
    profile: Profile | None
    key: str
    grade: Callable[[Job], Result]
    meter: Meter | None
    cached: bool

    @property
    def name(self) -> str:
        """The configuration's name."""
        return self.configuration.name

    def run(self, job: Job) -> tuple[Result, Cost]:
        """Judge one job, and measure it."""
        started = time.perf_counter()
        try:
            result = self.grade(job)
        finally:
            calls = self.meter.take() if self.meter else Cost()
        return result, calls + Cost(seconds=time.perf_counter() - started, warm_runs=self.cached)


def enter(configuration: Configuration, bench: Bench, out: Path, independent: bool) -> Entrant:
    """Raises `InputError`, naming the configuration, if its model, modules or profile are wrong."""
    with _blaming(configuration):
        backend = bench.backend(configuration, apart=independent)
        profile = load_profile(configuration.profile) if configuration.profile else None
        own_replies = bench.cache and independent
        replies = out / _OWN_REPLIES / configuration.name if own_replies else bench.cache
        meter = Meter(backend.chat, replies) if backend.chat else None
        grade, code = _grader(configuration, bench, backend, meter)
    model = backend.chat.identity if backend.chat else backend.name
    settings = (sorted(configuration.modules.items()), configuration.budget, independent)
    key = digest(model, settings, configuration.plain_tokens, profile and profile.name, code)
    return Entrant(configuration, backend, profile, key, grade, meter, bench.cache is not None)


def warm_up(entrants: Sequence[Entrant], bench: Bench, job: Job) -> None:
    """Load libraries and embedded models off the clock, or the first row would pay for them all."""
    trial = alone(job, job.task.requirements[0])
    for entrant in {entrant.backend.name: entrant for entrant in entrants[::-1]}.values():
        backend, meter = entrant.backend, None
        if backend.chat:
            mute = ScriptedModel(lambda body: "", backend.name)
            backend, meter = Backend(backend.name, mute), Meter(mute, None)
        run_job(bench.judge(entrant.configuration, backend, meter), trial, bench.hide)


def seen_tasks(entrants: Sequence[Entrant], jobs: Sequence[Job]) -> Iterator[str]:
    """A warning for each configuration whose profile was tuned on tasks of the set."""
    names = {job.task.name.casefold(): job.task.name for job in jobs}
    overlaps: dict[tuple[Path | None, tuple[str, ...]], list[str]] = {}
    for entrant in entrants:
        if entrant.profile and (seen := tuple(filter(entrant.profile.has_seen, names.values()))):
            overlaps.setdefault((entrant.configuration.profile, seen), []).append(entrant.name)
    for (file, seen), rows in overlaps.items():
        yield (
            f"The profile {file} was tuned on the labels of {counted(len(seen), 'task')} in this "
            f"set ({', '.join(seen[:3])}{', ...' * (len(seen) > 3)}), so the figures for "
            f"{', '.join(rows)} are too good. Measure it on other tasks."
        )


def _grader(
    configuration: Configuration, bench: Bench, backend: Backend, meter: Meter | None
) -> tuple[Callable[[Job], Result], str]:
    if meter and (tokens := configuration.plain_tokens):
        code = code_digest([judge_plainly.__module__])
        return lambda job: judge_plainly(job, meter.session(), tokens, bench.hide), code
    modules = assemble(configuration.modules)
    filled = (getattr(modules, slot) for slot in SLOTS)
    homes = {kind.__module__ for module in filled for kind in type(module).__mro__}
    code = code_digest(home.partition(".")[0] for home in homes)
    return partial(run_job, bench.judge(configuration, backend, meter), hide=bench.hide), code


@contextmanager
def _blaming(configuration: Configuration) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"the configuration {configuration.name}: {error}") from None
