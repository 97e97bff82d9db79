"""Execution errors and finished tasks, from the results of tools."""

from judge.arena.signal import Signal
from judge.masking import mask
from judge.process.failure import has_failed, is_refused
from judge.trajectory import ToolCall, Trajectory


def tool_signals(run: Trajectory) -> tuple[Signal, ...]:
    """An `exec_error` for each failed call."""
    return tuple(
        Signal(kind="exec_error", step=step, quote=mask(c.result or c.name)[:200], error="other")
        for step, c in _calls(run)
        if has_failed(c)
    )


def commands(run: Trajectory) -> int:
    """The agent's calls whose success or failure can be told."""
    return sum(has_failed(c) is not None and not is_refused(c) for _, c in _calls(run))


def _calls(run: Trajectory) -> list[tuple[int, ToolCall]]:
    return [(s.index, call) for s in run.steps if s.role == "agent" for call in s.calls]
