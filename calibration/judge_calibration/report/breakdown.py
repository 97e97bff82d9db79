"""The same figures for each agent or category."""

from collections.abc import Sequence

import numpy as np

from judge.estimate import Estimate
from judge.record import Record
from judge_calibration.report.sheet import Coverage, Sheet, present
from judge_calibration.statistics.agreement import Agreement
from judge_calibration.statistics.probabilities import brier
from judge_calibration.statistics.ratings import Codes

MOST_GROUPS = 200


class _Named(Record):
    name: str
    """Empty for the items that name no agent or category."""


class Group(Agreement, _Named):
    """Agreement on one agent's or category's items."""

    coverage: Coverage
    with_prerequisites: Agreement | None
    brier: Estimate | None


class Breakdown(Record):
    """Groups, largest first. There are none where no item has a name."""

    groups: tuple[Group, ...] = ()
    left_out: int = 0
    """Smaller groups, which count in the overall figures only."""


def breakdown(sheet: Sheet, chained: Sheet | None, names: Sequence[str]) -> Breakdown:
    """Split the sheet by the name of each row. `chained` is the sheet with prerequisites."""
    groups, left_out = largest(names)
    return Breakdown(
        groups=tuple(_group(sheet, chained, name, rows) for name, rows in groups), left_out=left_out
    )


def largest(names: Sequence[str], most: int = MOST_GROUPS) -> tuple[list[tuple[str, Codes]], int]:
    """The rows of the commonest names, and how many names that leaves out."""
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(names):
        rows.setdefault(name, []).append(row)
    ranked = sorted(rows, key=lambda name: (-len(rows[name]), name)) if any(rows) else []
    return [(name, np.array(rows[name])) for name in ranked[:most]], len(ranked[most:])


def _group(sheet: Sheet, chained: Sheet | None, name: str, rows: Codes) -> Group:
    rows = rows[present(sheet.truth[rows])]
    stated = rows[present(sheet.judge.p_pass[rows])]
    judge = sheet.judge[stated]
    return Group(
        name=name,
        **dict(sheet.agreement(rows)),
        coverage=sheet.judge[rows].coverage(),
        with_prerequisites=chained.agreement(rows) if chained else None,
        brier=brier(sheet.truth[stated] == 1, judge.p_pass, judge.tasks) if len(stated) else None,
    )
