"""From work that has been opened to its result."""

from dataclasses import replace
from functools import partial

from judge.context import Context
from judge.hearing import Docket, Hearing, Sitting
from judge.injection import addressed_to_judge
from judge.loop import Loop
from judge.models.choice import Backend
from judge.preparation import Preparation, Work
from judge.profile import Profile
from judge.result import RequirementResult, Result, earliest, score
from judge.running import faults_found, traces_folder
from judge.schedule import judge_all
from judge.task import Requirement, Task
from judge.usage import Usage


class Tribunal:
    """Hears a task's requirements, `concurrency` at a time, and sums up their verdicts."""

    def __init__(self, preparation: Preparation, concurrency: int) -> None:
        self.preparation, self.concurrency = preparation, concurrency

    def hear(self, task: Task, work: Work, sitting: Sitting) -> Result:
        """A run, for a caller that has opened the work, and may keep a docket or stop the run."""
        made = self.preparation
        loop = made.loop(work, task, sitting.stop)
        by = (made.court.name, made.modules.names)
        with made.running.open(loop.context, task, sitting.record, made.batch, by) as context:
            results = self._verdicts(task, replace(loop, context=context), sitting)
        return self._result(task, sitting.agent, results, context)

    def _verdicts(self, task: Task, loop: Loop, sitting: Sitting) -> tuple[RequirementResult, ...]:
        sitting.docket.open(loop.context)
        judge = partial(self._verdict, loop, sitting.docket)
        heard, batch = sitting.on_result or (lambda result: None), self.preparation.batch
        return judge_all(task.requirements, judge, loop, heard, self.concurrency, batch)

    def _verdict(self, loop: Loop, docket: Docket, requirement: Requirement) -> RequirementResult:
        if known := docket.known(requirement):
            return known
        with docket.attend(requirement):
            hearing = self._hearing(loop, requirement)
            docket.enter(hearing)
        return hearing.result

    def _hearing(self, loop: Loop, requirement: Requirement) -> Hearing:
        return self.preparation.court.hear(requirement, partial(self._for_one, loop))

    def _for_one(self, loop: Loop, backend: Backend) -> Loop:
        """One requirement's own loop. A subclass may give it another session."""
        return self.preparation.for_one(loop, backend)

    def _result(
        self,
        task: Task,
        agent: str | None,
        results: tuple[RequirementResult, ...],
        context: Context,
    ) -> Result:
        profile, files = self.preparation.profile, context.workspace
        return Result(
            task=task.name,
            agent=agent,
            score=score(results),
            score_with_prerequisites=score(results, prerequisites=True),
            requirements=results,
            first_wrong_step=earliest(result.first_wrong_step for result in results),
            usage=sum((result.usage for result in results), Usage()),
            model=self.preparation.court.name,
            modules=dict(self.preparation.modules.names),
            profile=profile and profile.name,
            tuned_on_task=bool(profile and profile.has_seen(task.name)),
            threshold=(profile or Profile()).threshold,
            addressed_to_judge=addressed_to_judge(context),
            skipped=files.skipped | files.unlisted,
            faults=faults_found(context),
            traces=traces_folder(context),
        )
