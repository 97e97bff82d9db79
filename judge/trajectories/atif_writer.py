"""Write a run as ATIF. What that has no field for goes under `extra`, and is read back."""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.trajectories.formats.atif.ours import OURS
from judge.trajectory import Step, ToolCall, Trajectory

Json = dict[str, Any]

# The first version with embedded subagents, and with `extra` on calls and results.
_VERSION = "ATIF-v1.7"
_UNKNOWN = "unknown"
_FACTS = {
    "agent", "task", "trial", "user", "folder", "ended", "seconds", "reward", "unrecorded",
    "unknown_records", "labels",
}  # fmt: skip


def as_atif(trajectory: Trajectory) -> Json:
    """One ATIF document, with a document inside it for each subagent. Nothing is masked."""
    return _Writer(trajectory).document()


class _Writer:
    """Keeps the ids of calls and subagents unique across a run."""

    def __init__(self, run: Trajectory) -> None:
        self._run = run
        self._subagents: dict[str | None, list[Step]] = {}
        for step in run.steps:
            if step.depth:
                self._subagents.setdefault(step.agent, []).append(step)
        self._documents = {name: f"subagent-{n}" for n, name in enumerate(self._subagents, 1)}
        self._call_ids: set[str] = set()

    def document(self) -> Json:
        run = self._run
        tools = [{"type": "function", "function": _given(**dict(tool))} for tool in run.tools]
        document = self._document(run.agent, [step for step in run.steps if not step.depth])
        document["agent"] |= _given(model_name=run.model, tool_definitions=tools or None)
        subagents = [
            self._document(name, steps) | {"trajectory_id": self._documents[name]}
            for name, steps in self._subagents.items()
        ]
        return document | _given(
            session_id=run.id,
            final_metrics=_totals(run) or None,
            subagent_trajectories=subagents or None,
            extra={OURS: _facts(run)},
        )

    def _document(self, agent: str | None, steps: Sequence[Step]) -> Json:
        # ATIF demands at least one step.
        none = {"source": "system", "message": "", "extra": {OURS: {"placeholder": True}}}
        written = list(map(self._step, steps)) or [none]
        return {
            "schema_version": _VERSION,
            "agent": {"name": agent or _UNKNOWN, "version": _UNKNOWN},
            "steps": [{"step_id": number} | step for number, step in enumerate(written, 1)],
        }

    def _step(self, step: Step) -> Json:
        fields, by_agent = self._agent_fields(step), step.role == "agent"
        ours = _given(
            index=step.index,
            role=step.role if step.role == "environment" else None,
            agent=step.agent,
            depth=step.depth or None,
            event=step.event,
            seconds=step.seconds,
            # ATIF allows calls and usage only on the agent's steps.
            fields=None if by_agent else fields or None,
        )
        compacts = step.event == "compaction" and step.role == "system"
        managed = {"context_management": {"type": "compaction"}} if compacts else {}
        return _given(
            timestamp=step.time and step.time.isoformat(),
            source="system" if step.role == "environment" else step.role,
            message=step.text,
            **fields if by_agent else {},
            extra={OURS: ours, **managed},
        )

    def _agent_fields(self, step: Step) -> Json:
        calls = list(zip(step.calls, self._ids(step), strict=True))
        results = [result for call, id in calls if (result := self._result(call, id))]
        metrics = _given(
            prompt_tokens=step.input_tokens,
            completion_tokens=step.output_tokens,
            cached_tokens=step.cached_tokens,
            cost_usd=step.cost,
        )
        return _given(
            model_name=step.model,
            reasoning_content=step.reasoning,
            tool_calls=[_call(call, id) for call, id in calls] or None,
            observation={"results": results} if results else None,
            metrics=metrics or None,
        )

    def _ids(self, step: Step) -> Iterator[str]:
        for number, call in enumerate(step.calls):
            id = call.id
            while not id or id in self._call_ids:
                id = f"{id or 'call'}-{step.index}-{number}"
            self._call_ids.add(id)
            yield id

    def _result(self, call: ToolCall, id: str) -> Json | None:
        subagent = self._documents.get(call.subagent) if call.subagent else None
        observed = _given(
            content=call.result,
            subagent_trajectory_ref=subagent and [{"trajectory_id": subagent}],
            extra=_given(is_error=call.failed, exit_code=call.exit_code) or None,
        )
        return {"source_call_id": id} | observed if observed else None


def _call(call: ToolCall, id: str) -> Json:
    as_text = isinstance(call.arguments, str)
    ours = _given(
        arguments_are_text=as_text or None,
        # An exit code alone would be read back as a mark.
        unmarked=(call.failed is None and call.exit_code is not None) or None,
        refused=call.refused or None,
        seconds=call.seconds,
        subagent=call.subagent,
    ) | ({} if id == call.id else {"id": call.id})
    return _given(
        tool_call_id=id,
        function_name=call.name,
        arguments={"input": call.arguments} if as_text else call.arguments,
        extra={OURS: ours} if ours else None,
    )


def _totals(run: Trajectory) -> Json:
    return _given(
        total_prompt_tokens=run.input_tokens,
        total_completion_tokens=run.output_tokens,
        total_cost_usd=run.cost,
    )


def _facts(run: Trajectory) -> Json:
    facts = run.model_dump(mode="json", include=_FACTS, exclude_defaults=True)
    if run.expected_calls is not None:
        facts["expected_calls"] = [
            {"name": call.name, "arguments": call.arguments} for call in run.expected_calls
        ]
    return {"format": 1, "read_from": run.format, **facts}


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
