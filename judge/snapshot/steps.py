"""Keep the steps of a log or a trace, masked."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from judge.snapshot.files import joined, kept
from judge.snapshot.surroundings import CUT
from judge.trace import Step as TraceStep
from judge.trace import Trace
from judge.trajectory import Step, Tool, ToolCall, Trajectory

_MARGIN = 300
_MOST_LOG_CHARS = 1_000_000


def texts_of(step: Step) -> Iterator[str]:
    """All that can be quoted of a step."""
    for call in step.calls:
        yield from (call.result or "", call.invocation)
    yield from (step.text, step.reasoning or "")


def masked_step(step: Step) -> Step:
    """What was said and done at a step, without its times and costs."""
    return Step(
        index=step.index,
        role=step.role,
        text=kept(step.text),
        reasoning=kept(step.reasoning),
        calls=tuple(map(_masked_call, step.calls)),
        agent=kept(step.agent),
        depth=step.depth,
        event=step.event,
    )


def masked_log(run: Trajectory) -> Trajectory | None:
    """The whole run, for rules that go through every call; None if it is too long to keep."""
    if sum(len(text) for step in run.steps for text in texts_of(step)) > _MOST_LOG_CHARS:
        return None
    return Trajectory(
        format=run.format,
        steps=tuple(map(masked_step, run.steps)),
        tools=tuple(Tool(name=kept(tool.name)) for tool in run.tools),
        unrecorded=run.unrecorded,
    )


def shortened_step(step: Step, quotes: Sequence[str]) -> Step:
    """A masked step, less the middle of its long texts wherever no quote stands."""

    def shortened(call: ToolCall) -> ToolCall:
        result = call.result and _beside(quotes, call.result)
        if (invocation := _beside(quotes, call.invocation)) == call.invocation:
            return call.model_copy(update={"result": result})
        if isinstance(call.arguments, str):
            arguments: dict[str, JsonValue] | str = invocation.removeprefix(f"{call.name}: ")
        else:
            key, _, rest = invocation.removeprefix(f"{call.name}:\n").partition(": ")
            arguments = {key: rest}
        return call.model_copy(update={"result": result, "arguments": arguments})

    changes = {
        "text": _beside(quotes, step.text),
        "reasoning": step.reasoning and _beside(quotes, step.reasoning),
        "calls": tuple(map(shortened, step.calls)),
    }
    return step.model_copy(update=changes)


def masked_trace(trace: Trace) -> Trace:
    """All of it, since a step is told by how it differs from earlier ones."""
    faults = (
        f.model_copy(update={name: kept(getattr(f, name)) for name in ("control", "url", "detail")})
        for f in trace.faults
    )
    changes = {
        "requirement": kept(trace.requirement),
        "steps": tuple(map(_masked_move, trace.steps)),
        "faults": tuple(faults),
    }
    return trace.model_copy(update=changes)


def _masked_move(step: TraceStep) -> TraceStep:
    texts = {name: kept(getattr(step, name)) for name in ("detail", "control", "url", "screen")}
    events = tuple(event.model_copy(update={"text": kept(event.text)}) for event in step.events)
    # A plan was made with the first judge's opinion in mind, and may repeat it.
    changes = {"move": step.move.masked(), "events": events, "plan": None}
    return step.model_copy(update=texts | changes)


def _masked_call(call: ToolCall) -> ToolCall:
    arguments: dict[str, JsonValue] | str
    if isinstance(call.arguments, str):
        arguments = kept(call.invocation).removeprefix(f"{call.name}: ")
    else:
        arguments = {kept(key): _masked_value(key, value) for key, value in call.arguments.items()}
    changes = {"arguments": arguments, "result": kept(call.result), "id": None, "seconds": None}
    return call.model_copy(update=changes)


def _masked_value(key: str, value: JsonValue) -> JsonValue:
    """A password is known by the name before it, so the two are masked together."""
    line = f"{key}: {value}"
    return value if (masked := kept(line)) == line else masked.removeprefix(f"{kept(key)}: ")


def _beside(quotes: Sequence[str], text: str) -> str:
    if len(text) <= 4 * _MARGIN:
        return text
    found = ((at, at + len(quote)) for quote in quotes if (at := text.find(quote)) >= 0)
    spans = ((max(0, a - _MARGIN), b + _MARGIN) for a, b in (*found, (0, 0), (len(text),) * 2))
    return f"{CUT} ".join(text[begin:end] for begin, end in joined(spans))
