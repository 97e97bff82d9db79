"""The same figures for each agent or category."""

from collections.abc import Sequence

import numpy as np

from judge.record import Record
from judge_calibration.report.sheet import Coverage, Sheet, measured, present
from judge_calibration.statistics.agreement import Agreement
from judge_calibration.statistics.ratings import Codes

MOST_GROUPS = 200


class _Named(Record):
    name: str
    """Empty for the items that name no agent or category."""


class Group(Agreement, _Named):
    """Agreement on one agent's or category's items."""

    coverage: Coverage


class Breakdown(Record):
    """Groups, largest first. There are none where no item has a name."""

    groups: tuple[Group, ...] = ()
    left_out: int = 0
    """Smaller groups, which count in the overall figures only."""


def breakdown(sheet: Sheet, names: Sequence[str]) -> Breakdown:
    """Split the sheet by the name of each row."""
    groups, left_out = largest(names)
    return Breakdown(
        groups=tuple(_group(sheet, name, rows) for name, rows in groups), left_out=left_out
    )


def largest(names: Sequence[str], most: int = MOST_GROUPS) -> tuple[list[tuple[str, Codes]], int]:
    """The rows of the commonest names, and how many names that leaves out."""
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(names):
        rows.setdefault(name, []).append(row)
    ranked = sorted(rows, key=lambda name: (-len(rows[name]), name)) if any(rows) else []
    return [(name, np.array(rows[name])) for name in ranked[:most]], len(ranked[most:])


def _group(sheet: Sheet, name: str, rows: Codes) -> Group:
    rows = rows[present(sheet.truth[rows])]
    judge = sheet.judge[rows]
    figures = measured(sheet.truth[rows], sheet.calls[rows], judge.tasks)
    return Group(name=name, coverage=judge.coverage(), **dict(figures))
