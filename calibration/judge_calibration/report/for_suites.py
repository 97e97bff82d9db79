"""The corrected scores of `judge report --labels`, which are those of `judge calibrate`."""

from collections.abc import Iterable
from pathlib import Path

from judge.masking import mask
from judge.report.correction import CorrectedScore, Correction
from judge.saved import RESULT
from judge.store.entry import Entry
from judge_calibration.labels.documents import Found
from judge_calibration.labels.load import labels_in
from judge_calibration.report.corrected import SampledScore
from judge_calibration.report.document import Calibration
from judge_calibration.report.measure import WIDTH, calibrate

_SOURCE = "the report"
_UNUSED = {"requirements": {"__all__": {"evidence", "claims", "steps"}}}


def correct(labels: Path, entries: Iterable[Entry]) -> Correction:
    """Scores by PPI++, with every caution that `judge calibrate` would give."""
    results = (
        Found(entry.result.model_dump(exclude=_UNUSED), Path(entry.name), f"{entry.name}/{RESULT}")
        for entry in entries
        if entry.result
    )
    # With a width there are scores even where every item has a label.
    found = calibrate(labels, labels_in(results, _SOURCE), width=WIDTH)
    assert found.corrected
    return Correction(
        overall=_score(found.corrected.overall),
        agents=tuple(map(_score, found.corrected.agents)),
        reading=tuple(map(mask, found.reading)),
        warnings=tuple(map(mask, [*found.warnings, *_unused(found)])),
    )


def _score(score: SampledScore) -> CorrectedScore:
    return CorrectedScore(
        agent=mask(score.name) or None,
        labelled=score.labelled,
        corrected=score.corrected,
        people_only=score.people_only,
        judge_only=score.judge_only,
    )


def _unused(found: Calibration) -> list[str]:
    """`judge calibrate` has a table of these, and the report only a sentence."""
    odd = [
        f"{rows.count:,} {rows.kind}"
        for rows in found.oddities
        if rows.side != "judge" and rows.kind != "labelled by the judge only"
    ]
    return [f"Among the labels: {'; '.join(odd)}. `judge calibrate` lists them."] if odd else []
