"""Grade what AI agents produce, with checked evidence behind every verdict.

The names in `__all__` are the public interface. Each is imported on first use, so that the command
line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.case import Action, Budget, Case, Claim, Decision, Ruling
    from judge.context import Context
    from judge.errors import (
        CapReached,
        InputError,
        JudgeError,
        ModelAccessError,
        ModelError,
        RunStopped,
        WaitingForBatch,
    )
    from judge.evidence import Evidence, Findings, Match, Query
    from judge.feedback import RepairNotes, repair_notes
    from judge.graph import Graph
    from judge.judging import Judge
    from judge.limits import Limits
    from judge.models.pacing.allowance import Allowance
    from judge.move import Move
    from judge.partner import PartnerReport, score_partner
    from judge.process import RunReport, measure_run
    from judge.profile import Precedent, Profile
    from judge.profiling import Profiles, profile_agents
    from judge.quoting import quote_file, quote_lines, quote_step
    from judge.rejudging import rejudge
    from judge.repair import Repairs, repair_loop
    from judge.result import Answer, RequirementResult, Result
    from judge.saved import load_result
    from judge.store import load_results
    from judge.suite import SuiteRun, run_suite
    from judge.task import Requirement, Task
    from judge.tasks import load_task
    from judge.trace import Trace
    from judge.trajectories import load_trajectories, load_trajectory
    from judge.trajectory import Trajectory
    from judge.workspace import Workspace

__all__ = [
    "Action", "Allowance", "Answer", "Budget", "CapReached", "Case", "Claim", "Context", "Decision",
    "Evidence", "Findings", "Graph", "InputError", "Judge", "JudgeError", "Limits", "Match",
    "ModelAccessError", "ModelError", "Move", "PartnerReport", "Precedent", "Profile", "Profiles",
    "Query", "RepairNotes", "Repairs", "Requirement", "RequirementResult", "Result", "Ruling",
    "RunReport", "RunStopped", "SuiteRun", "Task", "Trace", "Trajectory", "WaitingForBatch",
    "Workspace", "load_result", "load_results", "load_task", "load_trajectories", "load_trajectory",
    "measure_run", "profile_agents", "quote_file", "quote_lines", "quote_step", "rejudge",
    "repair_loop", "repair_notes", "run_suite", "score_partner",
]  # fmt: skip

_HOMES = (
    "errors", "evidence", "task", "case", "graph", "trajectory", "result", "workspace", "context",
    "limits", "move", "trace", "profile", "quoting", "tasks", "trajectories", "process", "judging",
    "saved", "feedback", "repair", "profiling", "partner", "models.pacing.allowance", "store",
    "suite", "rejudging",
)  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'judge' has no attribute {name!r}")
        homes = (import_module(f"judge.{home}") for home in _HOMES)
        return next(getattr(home, name) for home in homes if hasattr(home, name))

    def __dir__() -> list[str]:
        return __all__
