"""Read back what `atif_writer` keeps under `extra`, for which ATIF has no field."""

from collections import Counter
from typing import Any

from judge.trajectories.draft import Call, Run
from judge.trajectories.formats.atif.steps import Parsed, parse_step
from judge.trajectories.values import amount, arguments, count, integer, listed, table, text

OURS = "judge"

_EVENTS = ("interrupt", "compaction", "mode", "command")


def restore(run: Run, document: dict[str, Any]) -> None:
    """Add the steps of all agents in their first order, and the facts of the run."""
    documents = [document, *map(table, listed(document.get("subagent_trajectories")))]
    steps = [step for d in documents for step in map(table, listed(d.get("steps")))]
    # A step that someone else has added has no position, and goes last.
    for step in sorted(steps, key=lambda step: _position(step, len(steps))):
        if not _ours(step).get("placeholder") and (parsed := _step(step, run.unknown)):
            run.add(parsed.turn, parsed.calls)
    _facts(run, _ours(document))


def _ours(record: dict[str, Any]) -> dict[str, Any]:
    return table(table(record.get("extra")).get(OURS))


def _position(step: dict[str, Any], otherwise: int) -> int:
    return otherwise if (index := integer(_ours(step).get("index"))) is None else index


def _step(step: dict[str, Any], unknown: Counter[str]) -> Parsed | None:
    ours = _ours(step)
    step = step | table(ours.get("fields"))
    if parsed := parse_step(step, unknown):
        turn = parsed.turn
        turn.role = "environment" if ours.get("role") == "environment" else turn.role
        turn.agent, turn.depth = text(ours.get("agent")), count(ours.get("depth")) or 0
        turn.seconds = amount(ours.get("seconds"))
        turn.event = ours["event"] if ours.get("event") in _EVENTS else None
        for call, written in zip(parsed.calls, listed(step.get("tool_calls")), strict=True):
            _call(call, _ours(table(written)))
    return parsed


def _call(call: Call, ours: dict[str, Any]) -> None:
    call.id = text(ours.get("id", call.id))
    if ours.get("arguments_are_text"):
        call.arguments = text(table(call.arguments).get("input")) or ""
    call.failed = None if ours.get("unmarked") else call.failed
    call.refused, call.seconds = ours.get("refused") is True, amount(ours.get("seconds"))
    call.subagent = text(ours.get("subagent"))


def _facts(run: Run, ours: dict[str, Any]) -> None:
    for name in ("agent", "task", "user", "folder", "ended"):
        setattr(run, name, text(ours.get(name)))
    run.trial = integer(ours.get("trial"))
    run.seconds, run.reward = amount(ours.get("seconds")), amount(ours.get("reward"))
    if isinstance(expected := ours.get("expected_calls"), list):
        run.expected_calls = [
            Call(text(call.get("name")) or "", arguments(call.get("arguments")))
            for call in map(table, expected)
        ]
    run.labels = {name: str(value) for name, value in table(ours.get("labels")).items()}
    for lacking in ("failures", "user_turns"):
        if lacking in listed(ours.get("unrecorded")):
            run.unrecorded.add(lacking)
    run.unknown.update({k: count(n) or 0 for k, n in table(ours.get("unknown_records")).items()})
