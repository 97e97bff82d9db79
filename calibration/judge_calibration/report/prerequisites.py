"""Verdicts where a requirement is met only if those that it directly needs are met too."""

from dataclasses import replace

import numpy as np

from judge_calibration.labels.label import Item
from judge_calibration.report.sheet import Sheet


def with_prerequisites(sheet: Sheet) -> Sheet | None:
    """People's verdicts rest on people's prerequisites, and the judge's on the judge's.

    None where nothing has a prerequisite.
    """
    needing = [(row, pair) for row, pair in enumerate(sheet.pairs) if pair.needs]
    if not needing:
        return None
    place = {pair.item: row for row, pair in enumerate(sheet.pairs)}
    links = [
        (row, place.get(Item(pair.item.task, need, pair.item.agent), -1))
        for row, pair in needing
        for need in pair.needs
    ]
    rows, needed = np.transpose(links)
    # The added last row stands for a missing prerequisite. NaN spreads even to an item that
    # failed by itself, since keeping only those would tilt the sample towards fails.
    truth, calls = sheet.truth.copy(), sheet.calls.copy()
    for column in (truth, calls):
        np.multiply.at(column, rows, np.append(column, np.nan)[needed])
    return replace(sheet, truth=truth, calls=calls)
