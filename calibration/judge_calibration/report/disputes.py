"""Items on which verdicts differ, with what each side said."""

import numpy as np

from judge.evidence import Evidence
from judge.record import Record
from judge.result import Verdict
from judge_calibration.labels.label import Label
from judge_calibration.labels.pairing import Pair
from judge_calibration.report.sheet import Sheet, present

MOST_QUOTES = 3


class Said(Record):
    """One verdict as its source gave it, with its first few quotes."""

    verdict: Verdict
    p_pass: float | None = None
    rater: str = ""
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()
    place: str = ""


class Dispute(Record):
    """An item, and everyone's verdict on it."""

    task: str
    requirement: str
    agent: str
    category: str | None
    text: str
    truth: Verdict | None
    """People's verdict; None where they tied or gave none."""
    people: tuple[Said, ...]
    judge: Said
    against: Said | None = None
    """The second judge's, where two are compared."""


def disagreements(sheet: Sheet) -> tuple[Dispute, ...]:
    """Where the judge differs from people, from its surest verdict down."""
    rows = np.flatnonzero(present(sheet.truth, sheet.calls) & (sheet.truth != sheet.calls))
    p_pass = sheet.judge.p_pass[rows]
    doubt = np.nan_to_num(np.abs(sheet.calls[rows] - p_pass), nan=0.5).round(12)
    ordered = rows[np.argsort(doubt, kind="stable")]
    return tuple(dispute(sheet.pairs[row], sheet.truth[row]) for row in ordered)


def dispute(pair: Pair, truth: float, against: Label | None = None) -> Dispute:
    """`truth` is as in a sheet."""
    return Dispute(
        task=pair.item.task,
        requirement=pair.item.requirement,
        agent=pair.item.agent,
        category=pair.category,
        text=pair.text or (against.text if against else ""),
        truth="pass" if truth == 1 else "fail" if truth == 0 else None,
        people=tuple(map(_said, pair.people)),
        judge=_said(pair.judge),
        against=_said(against) if against else None,
    )


def _said(label: Label) -> Said:
    return Said(
        verdict=label.verdict,
        p_pass=label.p_pass,
        rater=label.rater,
        reason=label.reason,
        evidence=label.evidence[:MOST_QUOTES],
        place=label.place,
    )
