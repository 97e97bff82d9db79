"""From one of Inspect's samples to its score."""

import asyncio
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from inspect_ai.log import transcript
from inspect_ai.scorer import Score
from inspect_ai.solver import TaskState
from pydantic_core import to_jsonable_python

from judge.errors import InputError
from judge.folders import Location
from judge.integrations.copies import unpack
from judge.integrations.explanation import explanation
from judge.integrations.given import Given, as_task
from judge.integrations.inspect.sandbox import archive_of
from judge.integrations.number import Unknown, one_number
from judge.judging import Judge
from judge.trajectories.draft import Run
from judge.trajectories.formats.inspect import NAME
from judge.trajectories.formats.inspect.sample import read_sample
from judge.trajectory import Trajectory


@dataclass(frozen=True)
class Scoring:
    """The settings of `judge_scorer`."""

    judge: Judge
    task: Given | None
    workspace: Location | None
    from_sandbox: str | None
    keep: Location | None
    unknown: Unknown

    async def score(self, state: TaskState) -> Score:
        """The number, the verdicts to read, and the whole result as `metadata["result"]`."""
        given = state.metadata.get("task") if self.task is None else self.task
        if given is None:
            raise InputError('give judge_scorer a task, or each sample a metadata["task"]')
        task, trajectory = as_task(given, state.input_text), _trajectory(state)
        with TemporaryDirectory(prefix="judge-") as scratch:
            workspace = await self._workspace(state, Path(scratch))
            result = await self.judge.arun(task, workspace, trajectory, agent=str(state.model))
        return Score(
            value=one_number(result, self.unknown),
            # Inspect shows this as Markdown, in which indented lines stay text.
            explanation=indent(explanation(result), "    "),
            metadata={"unknown": self.unknown, "result": result.model_dump(mode="json")},
        )

    async def _workspace(self, state: TaskState, scratch: Path) -> Location | None:
        if not self.from_sandbox:
            return self.workspace or state.metadata.get("workspace")
        kept = Path(self.keep, f"{Path(state.uuid).name}.tar") if self.keep else None
        await asyncio.to_thread(unpack, await archive_of(self.from_sandbox, kept), scratch)
        return scratch


def _trajectory(state: TaskState) -> Trajectory:
    """The sample as its log will hold it, less its target, through the reader of such logs."""
    sample = {
        "id": state.sample_id,
        "epoch": state.epoch,
        "input": to_jsonable_python(state.input),
        "messages": to_jsonable_python(list(state.messages)),
        "events": [e.model_dump(mode="json", exclude={"call"}) for e in transcript().events],
        "attachments": dict(transcript().attachments),
    }
    return read_sample(sample, {"model": str(state.model)}, Run()).finished(NAME, "transcript")
