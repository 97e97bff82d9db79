"""Messages in OpenAI's chat shape, which many formats hold inside their own."""

from typing import Any

from judge.trajectories.cleaning import IMAGE
from judge.trajectories.draft import Call, Run, Turn
from judge.trajectories.values import arguments, count, kind_of, listed, moment, table, text
from judge.trajectory import Role, Tool

ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "agent",
    "tool": "environment",
    "function": "environment",
}
_MARKERS = {
    **dict.fromkeys(("image", "image_url", "input_image", "computer_screenshot"), IMAGE),
    **dict.fromkeys(("audio", "input_audio"), "[audio]"),
    **dict.fromkeys(("file", "input_file", "document"), "[file]"),
}


def add_message(run: Run, message: dict[str, Any], role: Role) -> Turn | Call:
    """Add a message as a step, or give it to the call that it answers."""
    said = content(message.get("content")) or text(message.get("refusal")) or ""
    if role == "environment":
        call = run.answered(text(message.get("tool_call_id")), text(message.get("name")))
        if call:
            call.result = said
            return call
    thought = message.get("reasoning_content") or message.get("reasoning")
    return run.add(Turn(role, said, text(thought) if thought else None), calls(message))


def add_logged(run: Run, message: dict[str, Any]) -> Turn | None:
    """Add a message of any role, or count it as unknown. Returns the step if it is the agent's."""
    if not (role := role_of(message)):
        run.unknown[kind_of(message)] += 1
        return None
    added = add_message(run, message, role)
    return describe(added, message) if isinstance(added, Turn) else None


def role_of(message: dict[str, Any]) -> Role | None:
    """None for a role that no API has."""
    role = message.get("role")
    return ROLES.get(role.lower()) if isinstance(role, str) else None


def describe(turn: Turn, message: dict[str, Any]) -> Turn | None:
    """Take what a logger put on a message. Returns the step if it is the agent's."""
    if "timestamp" in message:
        turn.time = moment(message["timestamp"])
    if "usage" in message:
        set_usage(turn, message["usage"])
    if "usage" in message or ("model" in message and turn.role == "agent"):
        turn.model = text(message.get("model"))
    return turn if turn.role == "agent" else None


def choice(response: object) -> dict[str, Any]:
    """The first choice of a model's response."""
    return table(next(iter(listed(table(response).get("choices"))), None))


def calls(message: dict[str, Any]) -> list[Call]:
    """The calls that a message makes."""
    if made := listed(message.get("tool_calls")):
        return [_call(function(call), table(call).get("id")) for call in made]
    return [_call(legacy, None)] if (legacy := table(message.get("function_call"))) else []


def function(call: object) -> dict[str, Any]:
    """The part of a call or of a tool's definition that holds its name."""
    return table(call.get("function") or call.get("custom")) if isinstance(call, dict) else {}


def content(value: object) -> str:
    """Text, or a list of parts as text, with a mark for each image or file."""
    if isinstance(value, str):
        return value
    return "\n".join(map(_part, value)) if isinstance(value, list) else text(value) or ""


def tools(definitions: object) -> list[Tool]:
    """Tool definitions as OpenAI, Anthropic or MCP write them."""
    found = []
    for entry in listed(definitions):
        given = function(entry) or table(entry)
        schemas = (given.get(key) for key in ("parameters", "input_schema", "inputSchema"))
        schema = next((schema for schema in schemas if isinstance(schema, dict)), None)
        if name := text(given.get("name") or given.get("type")):
            about = text(given.get("description")) or ""
            found.append(Tool.model_construct(name=name, description=about, parameters=schema))
    return found


def set_usage(turn: Turn, usage: object) -> None:
    """Take a reply's tokens from a usage object of OpenAI's, LiteLLM's or Anthropic's."""
    given = table(usage)
    read = count(given.get("cache_read_input_tokens"))
    details = table(given.get("prompt_tokens_details") or given.get("input_tokens_details"))
    turn.cached_tokens = count(details.get("cached_tokens")) if read is None else read
    turn.output_tokens = count(given.get("completion_tokens", given.get("output_tokens")))
    turn.input_tokens = count(given.get("prompt_tokens"))
    if turn.input_tokens is None and (fresh := count(given.get("input_tokens"))) is not None:
        made = count(given.get("cache_creation_input_tokens")) or 0
        # Anthropic alone leaves cached tokens out of the input.
        turn.input_tokens = fresh + (read or 0) + made


def _call(function: dict[str, Any], id: object) -> Call:
    given = function.get("arguments", function.get("input"))
    return Call(text(function.get("name")) or "", arguments(given), text(id))


def _part(part: object) -> str:
    given = table(part)
    if marker := _MARKERS.get(str(given.get("type"))):
        return marker
    said = given.get("text", given.get("refusal"))
    if said is None and given.get("type") in ("text", "input_text", "output_text"):
        return ""
    return said if isinstance(said, str) else text(part) or ""
