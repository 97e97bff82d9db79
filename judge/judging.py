"""`Judge`: the Python interface, and the one place where a judge is put together."""

import asyncio
import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypeVar

from judge.case import Budget
from judge.errors import InputError
from judge.folders import Location, cache_folder
from judge.hearing import Sitting
from judge.limits import Limits
from judge.models.chat import ChatModel
from judge.models.pacing.allowance import Allowance
from judge.models.pacing.pacer import Pacer
from judge.panel import convene
from judge.preparation import Preparation
from judge.profile import Profile, load_profile
from judge.questioning import as_requirement, look_into
from judge.registry import assemble
from judge.result import Answer, Result
from judge.running import Running
from judge.schedule import OnResult
from judge.task import Task
from judge.tasks import load_task
from judge.trajectory import Trajectory
from judge.tribunal import Tribunal

T = TypeVar("T")
log = logging.getLogger("judge")
_MAX_WAITING = 1_000


class Judge(Tribunal):
    """Grades workspaces. One instance may serve many runs, also at once.

    `model` is "local", "rules", a model's name at an OpenAI-compatible endpoint, or a `ChatModel`.
    `modules` maps a slot to a module's name, "off" or an object. `profile` is what `judge tune`
    saved. `cache` is a folder, True for the user's own, or False for none. `time_limit` is in
    seconds, for each module call.

    With `execute` the work is run, in a sandbox unless `sandbox` is False, within `limits`. With
    `traces`, the folder of an earlier run's traces is judged in place of the running work.

    `panel` names several judges in place of `model`, and `samples` asks each remote one several
    times. `cascade` is a cheap judge that goes first, and keeps what it is sure of by `margin`.

    `allowance` holds limits a minute, prices and a spending cap, for all of this judge's runs.
    """

    def __init__(
        self,
        model: str | ChatModel | None = None,
        *,
        base_url: str | None = None,
        modules: Mapping[str, object] | None = None,
        profile: Profile | Location | None = None,
        batch: Location | None = None,
        wait: bool = False,
        cache: Location | bool = True,
        budget: Budget | None = None,
        concurrency: int = 8,
        time_limit: float = 120,
        execute: bool = False,
        sandbox: bool = True,
        limits: Limits | None = None,
        traces: Location | None = None,
        panel: Sequence[str | ChatModel] = (),
        samples: int = 1,
        cascade: str | ChatModel | None = None,
        margin: float | None = None,
        allowance: Allowance | None = None,
    ) -> None:
        if concurrency < 1 or not time_limit > 0:
            raise InputError("concurrency and the time limit must be above zero")
        folder = None if batch is None else Path(batch)
        court = convene(
            model,
            base_url,
            folder,
            wait,
            panel=panel,
            samples=samples,
            cascade=cascade,
            margin=margin,
        )
        allowance = allowance or Allowance()
        allowance.check([b.chat.name for b in court.members if b.chat], batch=batch is not None)
        stored = None if traces is None else Path(traces)
        running = Running(execute, sandbox, limits or Limits(), stored)
        made = Preparation(
            court=court,
            modules=assemble(modules or {}, running.on),
            running=running,
            profile=load_profile(profile) if isinstance(profile, str | PathLike) else profile,
            budget=budget or Budget(),
            time_limit=time_limit,
            cache=cache_folder(cache),
            batch=folder,
            # It holds people's verdicts, so it is no part of the work even if it lies there.
            hidden=(profile,) if isinstance(profile, str | PathLike) else (),
            pacer=Pacer.of(allowance, batch=batch is not None),
        )
        tuned = made.profile
        if tuned and tuned.model and tuned.model != court.name:
            log.warning("the profile was fitted to %s, not to %s", tuned.model, court.name)
        # A requirement that waits for a reply must not keep the others from writing their requests.
        super().__init__(made, _MAX_WAITING if wait else concurrency)

    def run(
        self,
        task: Task | Location,
        workspace: Location | None = None,
        trajectory: Trajectory | Location | None = None,
        *,
        agent: str | None = None,
        hide: Sequence[Location] = (),
        on_result: OnResult | None = None,
        record: Location | None = None,
    ) -> Result:
        """Judge every requirement. `on_result` hears of each verdict as it is made.

        With no workspace, the trajectory alone is judged.
        Files in `hide`, like the task's and the trajectory's own, are no part of the work.
        `record` is the folder for traces and screenshots, which otherwise go to the cache.
        Raises `InputError` for bad input, and a `RunStopped` for a wrong key or missing replies.
        """
        return self._run(task, workspace, trajectory, hide, Sitting(agent, on_result, record))

    async def arun(
        self,
        task: Task | Location,
        workspace: Location | None = None,
        trajectory: Trajectory | Location | None = None,
        *,
        agent: str | None = None,
        hide: Sequence[Location] = (),
        on_result: OnResult | None = None,
        record: Location | None = None,
    ) -> Result:
        """`run`, without blocking the event loop. Cancelling it stops the run."""
        sitting = Sitting(agent, on_result, record)
        run = partial(self._run, task, workspace, trajectory, hide, sitting)
        return await _in_thread(run, sitting.stop)

    def ask(
        self,
        question: str,
        workspace: Location | None = None,
        trajectory: Trajectory | Location | None = None,
    ) -> Answer:
        """Answer a question with checked quotes. With no remote model, it gives quotes alone."""
        return self._ask(question, workspace, trajectory, threading.Event())

    async def aask(
        self,
        question: str,
        workspace: Location | None = None,
        trajectory: Trajectory | Location | None = None,
    ) -> Answer:
        """`ask`, without blocking the event loop."""
        stop = threading.Event()
        return await _in_thread(partial(self._ask, question, workspace, trajectory, stop), stop)

    def _run(
        self,
        task: Task | Location,
        workspace: Location | None,
        trajectory: Trajectory | Location | None,
        hide: Sequence[Location],
        sitting: Sitting,
    ) -> Result:
        hidden = hide if isinstance(task, Task) else [*hide, task]
        task = task if isinstance(task, Task) else load_task(task)
        return self.hear(task, self.preparation.open(workspace, trajectory, hidden), sitting)

    def _ask(
        self,
        question: str,
        workspace: Location | None,
        trajectory: Trajectory | Location | None,
        stop: threading.Event,
    ) -> Answer:
        asked, made = as_requirement(question), self.preparation
        loop = self._for_one(made.loop(made.open(workspace, trajectory), None, stop), made.backend)
        reading = replace(loop.modules, execute=None, interact=None)
        return look_into(asked, replace(loop, modules=reading), made.backend.name)


async def _in_thread(work: Callable[[], T], stop: threading.Event) -> T:
    try:
        return await asyncio.to_thread(work)
    finally:
        stop.set()
