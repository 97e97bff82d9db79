"""Runs as they were read, a row each, before they are gathered into a matrix."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

log = logging.getLogger("judge")


@dataclass(frozen=True)
class Runs:
    """Columns of one length. None is a value that is not known."""

    agents: Sequence[str]
    tasks: Sequence[str]
    """Empty on a row that only names an agent."""
    outcomes: Sequence[float | None]
    unsettled: Sequence[int] = ()
    """The rows of runs that were made, and ended with no outcome."""
    measures: dict[str, Sequence[float | None]] = field(default_factory=dict)
    costs: Sequence[float | None] | None = None
    families: dict[str, str] = field(default_factory=dict)
    dates: dict[str, set[str]] = field(default_factory=dict)
    """By agent, as they were written."""
    notes: Sequence[str] = ()
    """How the source was understood, where there was a choice."""
