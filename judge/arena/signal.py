"""What happened in a conversation that says how well the model served its user."""

from typing import Literal, get_args

from judge.record import Record

Kind = Literal[
    "confirmation", "praise", "complaint", "correction", "retry", "exec_error", "task_done"
]
ErrorKind = Literal["syntax", "path", "permission", "missing_command", "other"]
KINDS: tuple[Kind, ...] = get_args(Kind)
SAID: tuple[Kind, ...] = KINDS[:5]
"""The kinds that are read from a user's words. The others come from the results of tools."""


class Signal(Record):
    """One sign, with the masked words of the step that shows it. A step may show several kinds."""

    kind: Kind
    step: int
    quote: str
    error: ErrorKind | None = None
    """For `exec_error`."""
    by: Literal["rule", "model"] = "rule"
