"""One job under the probes: its arms, and the pairs of them that are compared."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from judge.jobs import Job
from judge.judging import Judge
from judge.profile import Profile
from judge.result import Result
from judge.waiting import all_that_are_ready
from judge.workspace import Workspace
from judge_calibration.experiments.bench import Bench
from judge_calibration.experiments.configuration import BASE
from judge_calibration.experiments.meter import Meter
from judge_calibration.experiments.running import (
    only_once,
    run_job,
    save_result,
)

REPEAT = "repeat"


@dataclass(frozen=True)
class Setting:
    """What every trial shares. `replies` lets arms that ask the same question share its reply."""

    bench: Bench
    profile: Profile | None
    replies: Path
    out: Path | None
    share: float
    seed: int

    def judge(self, **changes: Any) -> Judge:
        """The base judge, with some of its options or modules changed."""
        base = self.bench.base.with_modules(BASE, **changes.pop("modules", {}))
        backend = self.bench.backend(base)
        meter = Meter(backend.chat, self.replies) if backend.chat else None
        return self.bench.judge(base, backend, meter, **{"profile": self.profile} | changes)

    def judge_afresh(self) -> Judge:
        """The base judge, with no earlier answer from any model."""
        again = replace(self.bench.base, name=REPEAT)
        backend = self.bench.backend(again, apart=True)
        if backend.chat:
            return self.bench.judge(again, backend, Meter(backend.chat, None), profile=self.profile)
        return self.bench.judge(again, backend, None, profile=self.profile, cache=False)

    def chosen(self, count: int, of: str) -> set[int]:
        """A seeded `share` of the numbers below `count`, and at least one if there are any."""
        size = min(count, max(1, round(self.share * count)))
        return set(Random(f"{self.seed} {of}").sample(range(count), size))


@dataclass(frozen=True)
class Comparison:
    """Two arms on one job. `aside` are requirements that the probe cannot fairly count."""

    name: str
    before: Result
    after: Result
    aside: Collection[str] = ()
    planted: int = 0
    recalled: int = 0
    rejected: int = 0


@dataclass(frozen=True)
class Trial:
    """`job` is on an untouched copy of `files`. Results are saved under the name `folder`."""

    setting: Setting
    job: Job
    files: Workspace
    folder: str

    def run(self, arm: str, judge: Judge, job: Job | None = None) -> Result:
        """One arm's result."""
        return self.saved(arm, run_job(judge, job or self.job))

    def saved(self, arm: str, result: Result) -> Result:
        """The result, once it is in its arm's run folder, if there is one."""
        if self.setting.out:
            save_result(self.setting.out / arm / self.folder, result)
        return result

    def against_base(self, name: str, arm: Callable[[], Result]) -> Comparison:
        """An arm beside the untouched judge. Under --batch both write their requests at once."""
        before, after = all_that_are_ready([self._untouched, arm])
        return Comparison(name, before, after)

    @cached_property
    def _untouched(self) -> Callable[[], Result]:
        return only_once(lambda: self.run(BASE, self.setting.judge()))
