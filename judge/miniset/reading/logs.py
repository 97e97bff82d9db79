"""Trajectories: each run's outcome, and its six process measures."""

from collections.abc import Sequence
from pathlib import Path

from judge.capabilities import Reading
from judge.errors import InputError
from judge.miniset.reading.runs import Runs, log
from judge.process.report import SIX, RunReport
from judge.process.rules import ToolRules
from judge.process.tracing import Tracing
from judge.profiling.grouping import By, name_agents
from judge.profiling.outcome_files import read_outcomes
from judge.profiling.outcomes import supply_outcomes
from judge.profiling.run import Run
from judge.text import counted, listed

BESIDE = "outcomes.csv"


def logged_runs(paths: Sequence[Path], tables: Sequence[Path], by: By, agent: str | None) -> Runs:
    """Outcomes are the logs' own rewards, or else come from `tables` or the folder's `BESIDE`.

    `agent` names the runs if they are all one agent's.
    """
    tables = tables or [path / BESIDE for path in paths if (path / BESIDE).is_file()]
    outcomes = [outcome for table in tables for outcome in read_outcomes(table)]
    tracing = Tracing(paths, ToolRules())
    runs = [_run(report) for _, report in tracing.runs()]
    skipped = [": ".join(file.values()).partition("; ")[0] for file in tracing.skipped]
    notes = name_agents(runs, by)
    unused = supply_outcomes(runs, outcomes)
    for what, problems in (("file", skipped), ("outcome", unused)):
        if problems:
            log.warning("%s not used: %s", counted(len(problems), what), listed(problems, 3))
    lost = [at for at, run in enumerate(runs) if run.outcome is None]
    if len(lost) == len(runs):
        cause = "no run has an outcome; give a table of agent, task and outcome with --outcomes"
        raise InputError(f"{listed(map(str, paths), 3)}: {cause}")
    if lost:
        notes.append(f"Taken as missing: {counted(len(lost), 'run')} with no outcome.")
    if any(run.uses_answer_key("required_writes") for run in runs):
        notes.append("required_writes rests on the answer key here, so it half tells the outcome.")
    agents = [run.agent for run in runs]
    return Runs(
        [agent] * len(runs) if agent and len(set(agents)) == 1 else agents,
        [run.task or run.place[-1] for run in runs],
        [run.outcome for run in runs],
        lost,
        {name: [run.measure(name) for run in runs] for name in SIX},
        [run.spent("cost") for run in runs],
        notes=notes,
    )


def _run(report: RunReport) -> Run:
    if report.reward is not None and not 0 <= report.reward <= 1:
        cause = f"the reward {report.reward:g} of task {report.task or report.id} is out of range"
        raise InputError(f"{report.source}: {cause}; outcomes run from 0 to 1")
    return Run(report, {"task_success": Reading(value=report.reward)}, task=report.task)
