"""A judge that is given stored cases in the place of the work."""

from dataclasses import replace
from pathlib import Path

from judge.hearing import Hearing, Sitting
from judge.judging import Judge
from judge.loop import Loop
from judge.preparation import Work
from judge.recorder import Recorder
from judge.rejudging.record import StoredWork
from judge.rejudging.rehearing import Rehearing
from judge.result import Result
from judge.running import traces_folder
from judge.task import Requirement, Task

DECIDING = ("check", "memory")
"""The slots that still have a part. Memory's is to offer a profile's precedents."""


class Rejudge(Judge):
    """Its `hear` takes a `StoredWork`."""

    def hear(self, task: Task, work: Work, sitting: Sitting) -> Result:
        assert isinstance(work, StoredWork)
        made, first = self.preparation, work.first
        loop = made.loop(work, task, sitting.stop)
        traces = Recorder.afresh(Path(sitting.record)) if sitting.record else Recorder()
        context = replace(loop.context, traces=traces)
        same_check = made.modules.names["check"] == first.modules.get("check")
        loop = Rehearing.of(replace(loop, context=context), work.cases, same_check)
        results = self._verdicts(task, loop, sitting)
        for stored in work.cases.values():
            stored.work.traces.add_to(traces)
        # What was found in the work as a whole is no verdict, and stands.
        found = {name: getattr(first, name) for name in ("addressed_to_judge", "skipped", "faults")}
        modules = first.modules | {slot: made.modules.names[slot] for slot in DECIDING}
        changes = {"modules": modules, "traces": traces_folder(context), **found}
        return self._result(task, sitting.agent, results, context).model_copy(update=changes)

    def _hearing(self, loop: Loop, requirement: Requirement) -> Hearing:
        assert isinstance(loop, Rehearing)
        return super()._hearing(loop.on(requirement), requirement)
