"""One conversation's part in the three dimensions."""

from judge.record import Record


class Marks(Record):
    """Counts from which the dimensions are estimated. What cannot be told is None, never 0."""

    done_in: int | None = None
    """The user's turn in which a task was first done; 0 if none was."""
    replies: int | None = None
    """Those of a long conversation that the next two are counted among."""
    drifted: int | None = None
    inconsistent: int | None = None

    commands: int | None = None
    """Shell commands and code cells that ran to an end. The next five count those that failed."""
    syntax: int | None = None
    path: int | None = None
    permission: int | None = None
    missing_command: int | None = None
    other: int | None = None
    setbacks: int | None = None
    """Failures with one aim are one setback."""
    recovered: int | None = None
    recovery_steps: int | None = None
    """Added up over those that were recovered from."""

    corrections: int | None = None
    """Those that the agent answered. One that had to be repeated counts once."""
    understood: int | None = None
    dropped: int | None = None
    goal_kept: int | None = None
    settled: int | None = None
    correction_turns: int | None = None
    """Added up over those that were settled."""


LONGEST_WAIT = 20
"""A recovery or a correction that took more steps or turns counts as this many."""
DEFAULT_WITHIN = 5
"""The user's turns within which a task counts as done, unless the board is told otherwise."""
