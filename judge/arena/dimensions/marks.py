"""One conversation's part in the three dimensions."""

from judge.record import Record


class Marks(Record):
    """Counts from which the dimensions are estimated over many conversations."""
