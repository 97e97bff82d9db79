"""`judge tune`: judge the labelled tasks, learn from half, and test on the other half."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from judge.errors import ModelError
from judge.jobs import Job
from judge.models.session import ChatSession
from judge.profile import Profile
from judge.record import Record
from judge.result import Result
from judge.text import counted
from judge.waiting import all_that_are_ready
from judge_calibration.experiments.ablation.truth import Truth
from judge_calibration.experiments.bench import Bench, Tick
from judge_calibration.experiments.running import only_once, run_jobs
from judge_calibration.labels.label import Item
from judge_calibration.tuning.lessons import Lesson, lessons, precedents
from judge_calibration.tuning.validation import Candidate, Gain, best, gain


class Tuning(Record):
    """What was learned, and what it gained on tasks that it had not seen."""

    format: Literal[1] = 1
    studied_tasks: tuple[str, ...]
    held_out_tasks: tuple[str, ...]
    gained: bool
    """Whether the interval of the gain in kappa lies above zero."""
    held_out: Gain
    errors: int
    """Verdicts that ended in `error`, whose items are left out."""
    notes: tuple[str, ...]
    profile: Profile


@dataclass(frozen=True)
class Tuner:
    """`sure` is the least chance of being right at which a verdict stands."""

    bench: Bench
    truth: Truth
    study: Sequence[Job]
    held: Sequence[Job]
    with_guidance: bool = True
    with_precedents: bool = True
    sure: float = 0

    @property
    def runs(self) -> int:
        """How many workspaces are judged, at most."""
        advised = self.with_guidance or self.with_precedents
        return len(self.study) + len(self.held) * (1 + advised)

    def run(self, tick: Tick) -> Tuning:
        """Raises `WaitingForBatch` once every request that can be made yet has been listed."""
        made: list[Result] = []

        def judged(jobs: Sequence[Job], profile: Profile | None) -> dict[Item, Lesson]:
            def done(result: Result) -> None:
                tick(f"{'advised' if profile else 'untuned'} {result.task} {result.agent or ''}")

            base = self.bench.base
            judge = self.bench.judge(base, self.bench.backend(base), None, profile=profile)
            results = run_jobs(judge, jobs, hide=self.bench.hide, on_done=done)
            made.extend(results)
            return lessons(results, self.truth)

        def untuned() -> Candidate:
            studied, held = all_that_are_ready([study, lambda: judged(self.held, None)])
            return Candidate(Profile(), held, list(studied.values()))

        def advised() -> Candidate | None:
            advice = self._advice(list(study().values()))
            return None if advice == Profile() else Candidate(advice, judged(self.held, advice))

        # Advice needs only the studied tasks, so it does not wait for the held-out ones.
        study = only_once(partial(judged, self.study, None))
        candidates = all_that_are_ready([untuned, advised])
        return self._outcome([candidate for candidate in candidates if candidate], made)

    def _advice(self, studied: Sequence[Lesson]) -> Profile:
        model, guidance = self.bench.backend(self.bench.base).chat, ""
        if model and self.with_guidance:
            from judge_calibration.tuning.guidance import write_guidance

            try:
                guidance = write_guidance(studied, ChatSession(model, self.bench.cache))
            except ModelError as error:
                advice = "Run this again, or pass --no-guidance"
                raise ModelError(f"no guidance was written: {error}. {advice}") from None
        kept = precedents(self.study, self.truth) if self.with_precedents else ()
        return Profile(guidance=guidance, precedents=kept)

    def _outcome(self, candidates: Sequence[Candidate], made: Sequence[Result]) -> Tuning:
        errors = [r for result in made for r in result.requirements if r.verdict == "error"]
        if len(errors) * 2 > sum(len(result.requirements) for result in made):
            raise ModelError(f"most verdicts ended in error, the first with: {errors[0].reason}")
        held_out, chosen = gain(candidates, self.sure), best(candidates, self.sure)
        studied, held = (
            tuple(dict.fromkeys(job.task.name for job in jobs)) for jobs in (self.study, self.held)
        )
        final = {
            "model": made[0].model,
            "tasks": (*studied, *held),
            # Once they have proved useful, the held-out tasks' labels may serve too.
            "precedents": chosen.precedents and precedents([*self.study, *self.held], self.truth),
            "summary": _summary(held_out),
        }
        return Tuning(
            studied_tasks=studied,
            held_out_tasks=held,
            gained=(held_out.difference.kappa.low or 0) > 0,
            held_out=held_out,
            errors=len(errors),
            notes=tuple(self._notes(candidates, chosen, len(errors))),
            profile=chosen.model_copy(update=final),
        )

    def _notes(
        self, candidates: Sequence[Candidate], chosen: Profile, errors: int
    ) -> Iterator[str]:
        yield from self.truth.notes
        if self.truth.doubtful:
            yield (
                f"{self.truth.doubtful:,} of {len(self.truth.passed):,} items were chosen as "
                "doubtful, so the threshold may not suit ordinary ones. Add a random sample."
            )
        tried = candidates[-1].profile
        parts = [part for part in ("guidance", "precedents") if getattr(tried, part)]
        if parts and not (chosen.guidance or chosen.precedents):
            yield f"The {' and '.join(parts)} did not help, so the profile has none."
        if errors:
            yield f"Left out: {counted(errors, 'verdict')} that ended in error."


def _summary(held_out: Gain) -> str:
    kappa, tasks = held_out.difference.kappa, counted(held_out.after.agreement.tasks, "task")
    if kappa.low is None or kappa.high is None:
        return f"No gain could be measured on the held-out tasks: {kappa.undefined}."
    finding = "No clear gain in agreement"
    if kappa.low > 0 or kappa.high < 0:
        finding = "Tuning helped" if kappa.low > 0 else "Tuning did harm; do without this profile"
    better_odds = held_out.brier.high is not None and held_out.brier.high < 0
    return f"{finding}: on {tasks} held out, kappa changed by {kappa.text()}." + (
        " Its p_pass is closer to people's verdicts." if better_odds else ""
    )
