"""Verdicts where a requirement is met only if those that it directly needs are met too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from judge.tasks.fields import shown
from judge_calibration.labels.label import Item, Label
from judge_calibration.labels.matching import Matcher
from judge_calibration.labels.oddities import Tally
from judge_calibration.report.sheet import Sheet


def with_prerequisites(sheet: Sheet, unlabelled: Sequence[Label], tally: Tally) -> Sheet | None:
    """People's verdicts rest on people's prerequisites, and the judge's on the judge's.

    None where nothing has a prerequisite.
    """
    if not (links := list(_links(sheet, unlabelled, tally))):
        return None
    rows, needed = np.transpose(links)
    # The added last row stands for a missing prerequisite. NaN spreads even to an item that
    # failed by itself, since keeping only those would tilt the sample towards fails.
    truth, calls = sheet.truth.copy(), sheet.calls.copy()
    for column in (truth, calls):
        np.multiply.at(column, rows, np.append(column, np.nan)[needed])
    return replace(sheet, truth=truth, calls=calls)


def _links(sheet: Sheet, unlabelled: Sequence[Label], tally: Tally) -> Iterator[tuple[int, int]]:
    """The row of each item that needs another, and that one's row, or -1 if it has none."""
    if not (needing := [(row, pair) for row, pair in enumerate(sheet.pairs) if pair.needs]):
        return
    labels = [*(pair.judge for pair in sheet.pairs), *unlabelled]
    rows = {label.item: row for row, label in enumerate(labels)}
    matcher = Matcher(rows, rows, lambda item: labels[rows[item]].text)
    for row, pair in needing:
        task, _, agent = pair.judge.item
        for need in pair.needs:
            match = matcher.match(Item(task, need, agent))
            if isinstance(match, Item):
                yield row, rows[match] if rows[match] < len(sheet.pairs) else -1
            else:
                place = next(one.place for one in (pair.judge, *pair.people) if one.needs)
                why = match or "the judge has no such requirement"
                tally.add("unknown prerequisite", place, f"{pair.item} needs {shown(need)}: {why}")
                yield row, -1
