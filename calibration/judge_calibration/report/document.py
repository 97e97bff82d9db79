"""What `judge calibrate` finds. `Calibration` is its JSON document."""

from typing import Literal

from judge.estimate import Estimate
from judge.record import Record
from judge_calibration.report.breakdown import Breakdown
from judge_calibration.report.comparison import Comparison
from judge_calibration.report.corrected import Corrected, Transferred
from judge_calibration.report.disputes import Dispute
from judge_calibration.report.people import Panel, Truth
from judge_calibration.report.sheet import Coverage, Unknown
from judge_calibration.statistics.agreement import Agreement
from judge_calibration.statistics.coverage import Step
from judge_calibration.statistics.probabilities import Probabilities


class OddRows(Record):
    """Rows of one kind that could not be used as they stand."""

    side: str
    """The option that named the source, such as "human"; "pairing" where it took two sources."""
    source: str
    kind: str
    count: int
    examples: tuple[str, ...]


class _Heading(Record):
    format: Literal[1] = 1
    human: tuple[str, ...]
    judge: str
    models: tuple[str, ...]
    """The judge's models, where its source is runs."""
    unknown: Unknown
    truth: Truth
    """What stood for people's verdict: the majority, where the model could not be fitted."""
    reading: tuple[str, ...] = ()
    """The findings in plain words. Their wording may change."""
    warnings: tuple[str, ...] = ()


class Calibration(Agreement, _Heading):
    """A judge against people. A part that the labels give nothing for is None."""

    gain_over_majority: Estimate
    """`alignment` minus `always_majority`, paired."""
    coverage: Coverage
    """Of the shared items on which people have a verdict."""
    ties: int
    """Shared items on which people have none."""
    decided_only: Agreement | None
    """With unknowns left out, where the headline has some in."""
    with_guesses: Agreement | None
    """With unknowns decided by `p_pass`, where there are any and the headline is not that."""
    by_coverage: tuple[Step, ...]
    with_prerequisites: Agreement | None
    """Leaves out the items with a prerequisite on which one side has no verdict."""
    probabilities: Probabilities | None
    by_agent: Breakdown
    by_category: Breakdown
    panel: Panel | None
    corrected: Corrected | None
    transferred: Transferred | None
    against: Comparison | None
    oddities: tuple[OddRows, ...]
    disagreements: tuple[Dispute, ...]

    def html(self) -> str:
        """The report as one page that needs no other file."""
        from judge_calibration.report.page import page

        return page(self)
