"""From a judge's choices and a piece of work to the loop that judges it."""

import logging
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from judge.boundary import Boundary, Failure, expect
from judge.case import Budget
from judge.context import Context
from judge.errors import InputError
from judge.folders import Location, is_inside, refuse_inside
from judge.graph import Graph
from judge.loop import Loop
from judge.models.choice import LOCAL, RULES, Backend
from judge.models.entailment import Entailment
from judge.models.pacing.pacer import Pacer
from judge.models.session import ChatSession
from judge.panel import Court
from judge.profile import Profile
from judge.recall import Recall
from judge.registry import Modules
from judge.running import Running
from judge.task import Task
from judge.trajectories import load_trajectory
from judge.trajectory import Trajectory
from judge.workspace import Workspace

log = logging.getLogger("judge")


@dataclass(frozen=True)
class Work:
    """What an agent left and did, opened for judging."""

    workspace: Workspace
    trajectory: Trajectory | None


@dataclass(frozen=True)
class Preparation:
    """What all the runs of one judge have in common. No run sees the files in `hidden`."""

    court: Court
    modules: Modules
    running: Running
    profile: Profile | None
    budget: Budget
    time_limit: float
    cache: Path | None
    batch: Path | None
    hidden: tuple[Location, ...]
    pacer: Pacer

    @property
    def backend(self) -> Backend:
        """The judge that stands for the court where there is room for only one."""
        return self.court.lead

    def open(
        self,
        root: Location | None,
        trajectory: Trajectory | Location | None,
        hide: Iterable[Location] = (),
    ) -> Work:
        """List the workspace and read the log. Raises `InputError`."""
        if root is None and trajectory is None:
            raise InputError("there is nothing to judge: give --workspace, --trajectory or both")
        if root is None and self.running.on:
            raise InputError("--execute and --traces need --workspace")
        if trajectory is not None and not isinstance(trajectory, Trajectory):
            hide, trajectory = [*hide, trajectory], load_trajectory(trajectory)
        workspace = Workspace(root, [*hide, *self.hidden])
        if self.batch:
            refuse_inside(workspace.root, self.batch, "--batch")
        return Work(workspace, trajectory and trajectory.without_answers())

    def loop(self, work: Work, task: Task | None, stop: threading.Event) -> Loop:
        """The loop that a run's requirements share, with the work's graph built."""
        boundary = Boundary(self.time_limit, stop)
        grapher, memory = self.modules.graph, self.modules.memory
        graph: Graph | Failure = Graph(files={})
        if grapher is not None:
            graph = boundary.call("graph", lambda: expect(Graph, grapher.build(work.workspace)))
        failures = [graph.message] if isinstance(graph, Failure) else []
        context = self._context(work, task, graph if isinstance(graph, Graph) else Graph(files={}))
        loop = self.for_one(Loop(self.modules, context, self.budget, boundary, None, failures))
        if memory is None or failures:
            return loop
        return replace(loop, recall=Recall(memory, grapher, loop.context, boundary))

    def for_one(self, loop: Loop, backend: Backend | None = None) -> Loop:
        """A loop that counts one judge's own calls and failures on one requirement."""
        backend, cache = backend or self.backend, loop.context.cache
        context = replace(
            loop.context,
            chat=None if backend.chat is None else ChatSession(backend.chat, cache, self.pacer),
            entailment=loop.context.once(Entailment, lambda: Entailment(cache))
            if backend.name == LOCAL
            else None,
            may_download=backend.name != RULES,
        )
        return replace(loop, context=context, failures=list(loop.failures))

    def _context(self, work: Work, task: Task | None, graph: Graph) -> Context:
        cache = self.cache
        if cache and is_inside(work.workspace.root, cache):
            log.warning("%s is inside the workspace, so nothing is cached", cache)
            cache = None
        return Context(
            workspace=work.workspace,
            graph=graph,
            trajectory=work.trajectory,
            instruction=task.instruction if task else "",
            task=task.name if task else "",
            profile=self.profile,
            cache=cache,
        )
