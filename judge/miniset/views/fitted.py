"""What `judge miniset fit` says."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from judge.estimate import Estimate
from judge.miniset.fitting import OUTCOMES_ALONE, with_results
from judge.miniset.matrix import Matrix
from judge.miniset.reading import Results
from judge.miniset.saved import Miniset
from judge.record import Record
from judge.text import counted, listed, printable


class Summary(Record):
    """`judge miniset fit --json` prints this."""

    format: Literal[1] = 1
    tasks: tuple[str, ...]
    method: str
    gamma: float | None
    measures: tuple[str, ...]
    """The process measures that predictions need."""
    outcomes_alone: bool
    expected_error: Estimate
    known_agents: int
    benchmark_tasks: int
    cost_share: float | None
    """Of running the whole benchmark."""
    notes: tuple[str, ...]


def summarise(miniset: Miniset, results: Results) -> Summary:
    """A miniset without its model."""
    costs = dict(zip(miniset.benchmark, miniset.costs or (), strict=False))
    share = sum(costs[task] for task in miniset.tasks) / sum(costs.values()) if costs else None
    return Summary(
        tasks=miniset.tasks,
        method=miniset.fixed.method,
        gamma=miniset.fixed.gamma,
        measures=miniset.fixed.measures,
        outcomes_alone=not miniset.fixed.measures,
        expected_error=miniset.expected_error,
        known_agents=len(miniset.known),
        benchmark_tasks=len(miniset.benchmark),
        cost_share=share and round(share, 6),
        notes=(*results.notes, *_notes(miniset, with_results(results.matrix))),
    )


def as_text(summary: Summary, out: Path | None) -> str:
    """Plain lines, so that a long task's name is never wrapped."""
    error, size = summary.expected_error, len(summary.tasks)
    lines = [
        f"Chose {size:,} of {counted(summary.benchmark_tasks, 'task')} from the results of "
        f"{counted(summary.known_agents, 'agent')} (method: {summary.method}):",
        *(f"  {task}" for task in summary.tasks),
        "",
        f"Expected error on a new agent like these: {points(error)}.",
    ]
    if summary.cost_share is not None:
        lines.append(f"They cost {summary.cost_share:.1%} of a full run.")
    saved = f"Saved to {out}." if out else "Not saved: `predict` and `next` need --out FILE."
    return "\n".join(map(printable, [*lines, *summary.notes, saved]))


def points(error: Estimate) -> str:
    """As in "3.4 points (2.9 to 4.0)"."""
    return error.text("percent").replace("%", " points")


def as_list(miniset: Miniset) -> str:
    """The chosen tasks, one a line."""
    return "".join(f"{printable(task)}\n" for task in miniset.tasks)


def list_mark(tasks: Sequence[str]) -> str:
    """How an earlier list of some of these tasks starts."""
    return rf"\A(?:{'|'.join(map(re.escape, tasks))})\r?\n"


def _notes(miniset: Miniset, matrix: Matrix) -> Iterator[str]:
    if missing := int(np.isnan(matrix.outcomes).sum()):
        yield f"Missing, and not taken as failed: {missing:,} of {matrix.outcomes.size:,} results."
    if used := miniset.fixed.measures:
        weight = "" if miniset.fixed.gamma is None else f" (gamma {miniset.fixed.gamma:.2f})"
        yield f"It also uses process measures{weight}, which new agents need: {listed(used)}."
    elif matrix.measures:
        yield f"It uses outcomes alone, and leaves out these measures: {listed(matrix.measures)}."
    else:
        yield OUTCOMES_ALONE
