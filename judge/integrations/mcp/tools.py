"""The server's tools. Each is a record of its arguments, and its docstring is the agent's guide."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from judge.errors import InputError
from judge.feedback import repair_notes
from judge.integrations.explanation import explanation
from judge.integrations.given import as_task
from judge.integrations.mcp.confinement import Confinement
from judge.judging import Judge
from judge.record import Record
from judge.schedule import OnResult
from judge.tasks import load_task
from judge.trajectory import Trajectory

MAX_INLINE = 200
_TOO_FINE: dict[str, Any] = {"requirements": {"__all__": {"claims", "steps"}}, "traces": True}


@dataclass(frozen=True)
class Reply:
    """The same outcome, for a model to read and for a program."""

    texts: tuple[str, ...]
    data: dict[str, Any] | None = None
    is_error: bool = False


class Work(Record, ABC):
    """What every tool looks at."""

    workspace: str = Field(".", description="The folder with the work.")
    trajectory: str | None = Field(None, description="The file of an agent's log.")
    select_run: str | None = Field(None, description="Which run, if the log holds several.")

    @abstractmethod
    async def run(self, judge: Judge, allowed: Confinement, on_result: OnResult) -> Reply:
        """Do what the tool is for."""

    async def _log(self, allowed: Confinement) -> tuple[Trajectory | None, list[Path]]:
        if self.trajectory is None:
            return None, []
        file = allowed.path(self.trajectory)
        return await asyncio.to_thread(allowed.trajectory, file, self.select_run), [file]


class JudgeWork(Work):
    """Judge the work in a folder against a task file, or against a list of requirements.

    Each requirement gets a verdict with checked quotes: pass, fail, unknown (the evidence does not
    settle it) or error (the judge broke, so change nothing for it). Repair notes follow.
    """

    task: str | None = Field(None, description="A task file. Give this or `requirements`.")
    select: str | None = Field(None, description="Which task, if the file holds several.")
    requirements: list[str] | None = Field(
        None, max_length=MAX_INLINE, description="Each one a statement that should be true."
    )
    instruction: str = Field(
        "", max_length=100_000, description="With `requirements`: what was asked for."
    )

    async def run(self, judge: Judge, allowed: Confinement, on_result: OnResult) -> Reply:
        if (self.task is None) == (self.requirements is None):
            raise InputError("give either `task` or `requirements`")
        workspace, (log, hide) = allowed.path(self.workspace), await self._log(allowed)
        if self.task is None:
            task = as_task(self.requirements or [], self.instruction)
        else:
            hide.append(file := allowed.path(self.task))
            task = await asyncio.to_thread(load_task, file, self.select)
        result = await judge.arun(task, workspace, log, hide=hide, on_result=on_result)
        notes = await asyncio.to_thread(repair_notes, result, workspace)
        repairs = str(notes)
        texts = (explanation(result.model_copy(update={"traces": None})), repairs)
        data = result.model_dump(mode="json", exclude=_TOO_FINE) | {"repair_notes": repairs}
        return Reply(texts if notes.problems else texts[:1], data, bool(notes.judge_errors))


class Ask(Work):
    """Ask a question about the work in a folder, and get an answer with checked quotes.

    If the server has no remote model, the reply holds the closest passages and no answer.
    """

    question: str

    async def run(self, judge: Judge, allowed: Confinement, on_result: OnResult) -> Reply:
        workspace, (log, _) = allowed.path(self.workspace), await self._log(allowed)
        answer = await judge.aask(self.question, workspace, log)
        return Reply((explanation(answer),), answer.model_dump(mode="json"))


TOOLS: dict[str, type[Work]] = {"judge_work": JudgeWork, "ask": Ask}
