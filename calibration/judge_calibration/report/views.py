"""Other views of the same sheet than the headline's."""

from dataclasses import replace

import numpy as np

from judge.estimate import Estimate
from judge_calibration.report.sheet import Sheet, Unknown, present
from judge_calibration.statistics.agreement import Agreement
from judge_calibration.statistics.coverage import Step, by_coverage
from judge_calibration.statistics.paired import difference
from judge_calibration.statistics.probabilities import Probabilities, probabilities


def gain_over_majority(sheet: Sheet) -> Estimate:
    """The judge's alignment minus that of always giving people's commoner verdict."""
    both = present(sheet.truth, sheet.calls)
    people, judge = sheet.truth[both] == 1, sheet.calls[both] == 1
    always = np.full(len(people), 2 * people.sum() >= len(people))
    return difference(people, judge, always, sheet.judge.tasks[both]).alignment


def otherwise(sheet: Sheet, unknown: Unknown) -> Agreement | None:
    """Agreement under another treatment of `unknown`, if that makes any difference."""
    calls, ruled = sheet.judge.calls(unknown), present(sheet.truth)
    same = [sheet.calls, *([sheet.judge.calls("exclude")] if unknown == "guess" else [])]
    if any(np.array_equal(calls[ruled], other[ruled], equal_nan=True) for other in same):
        return None
    return replace(sheet, calls=calls).agreement()


def surest_first(sheet: Sheet) -> tuple[Step, ...]:
    """Agreement against coverage. Errors have no guess, so they keep coverage below 1."""
    guesses = sheet.judge.calls("guess")
    rows = present(sheet.truth, guesses)
    judge, total = sheet.judge[rows], int(present(sheet.truth).sum())
    decided = judge.verdict != "unknown"
    return by_coverage(sheet.truth[rows], guesses[rows], judge.p_pass, decided, judge.tasks, total)


def stated(sheet: Sheet) -> Probabilities | None:
    """Every `p_pass` is scored, that of an unknown too."""
    rows = present(sheet.truth, sheet.judge.p_pass)
    judge = sheet.judge[rows]
    return probabilities(sheet.truth[rows], judge.p_pass, judge.tasks) if rows.any() else None
