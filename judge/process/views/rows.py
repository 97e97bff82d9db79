"""A CSV with a row for each run, in the shape that `judge miniset` reads."""

from collections.abc import Sequence

from judge.process.report import MEASURES, RunReport
from judge.profiling.grouping import name_agents
from judge.profiling.run import Run
from judge.spreadsheet import Row, csv_lines

_COUNTS = (
    "tool_calls", "failed_tool_calls", "user_turns", "input_tokens", "output_tokens", "cost",
    "seconds", "format", "model", "id", "source",
)  # fmt: skip
HEADER = ("agent", "task", "outcome", "trial", *MEASURES, *_COUNTS)


def as_csv(reports: Sequence[RunReport]) -> str:
    """Agents have the names that `judge profile` gives them. What is not known is left blank."""
    runs = [Run(report, {}, task=report.task) for report in reports]
    name_agents(runs, "auto")
    return "".join(csv_lines(HEADER, map(_row, runs)))


def _row(run: Run) -> Row:
    report = run.report
    task = report.task or report.id or report.source
    figures = (*report.measures.values(), *(getattr(report, name) for name in _COUNTS))
    return dict(zip(HEADER, (run.agent, task, report.reward, report.trial, *figures), strict=True))
