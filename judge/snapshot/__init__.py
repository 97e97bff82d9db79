"""As much of the work as one verdict's evidence needs, so that it can be read without the work."""

from judge.case import Case
from judge.context import Context
from judge.evidence import Evidence
from judge.record import Record


class Surroundings(Record):
    """A quote among its neighbours, masked. `lines[marked[0] : marked[1]]` hold the quote."""

    first_line: int | None
    """The number of `lines[0]` in its file; None for a step."""
    lines: tuple[str, ...]
    marked: tuple[int, int]


class Snapshot(Record):
    """The parts of a workspace, a log and traces that a case's evidence comes from."""

    def around(self, evidence: Evidence) -> Surroundings | None:
        """A quote in its context, or None if the snapshot has no more than the quote."""
        return None


def take_snapshot(case: Case, context: Context) -> Snapshot:
    """The snapshot for a decided case."""
    return Snapshot()
