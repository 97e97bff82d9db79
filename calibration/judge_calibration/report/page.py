"""The report as one HTML page."""

from judge.pages import render
from judge_calibration.report import plots, reading, tables
from judge_calibration.report.document import Calibration

MOST_ROWS = 200
MOST_DISPUTES = 200


def page(found: Calibration) -> str:
    """Its size is bounded however many verdicts there are, and it says what is left out."""
    return render(
        "judge_calibration.report",
        "page.html",
        found=found,
        plots=plots,
        tables=tables,
        reading=reading,
        most_rows=MOST_ROWS,
        most_disputes=MOST_DISPUTES,
    )
