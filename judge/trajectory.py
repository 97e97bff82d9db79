"""The one record into which every trajectory format is read. What a log lacks is None, never 0."""

from datetime import datetime
from typing import Literal, Self

from pydantic import JsonValue

from judge.record import Record

Role = Literal["system", "user", "agent", "environment"]


class ToolCall(Record):
    """One invocation of a tool, with what came back."""

    name: str
    arguments: dict[str, JsonValue] | str = ""
    """Text where the log has text, or JSON that does not parse."""
    id: str | None = None
    result: str | None = None
    failed: bool | None = None
    """Set only where the log marks success or failure explicitly."""
    exit_code: int | None = None
    refused: bool = False
    """A person or a permission rule turned it down, so it never ran."""
    seconds: float | None = None
    subagent: str | None = None
    """The agent that this call handed work to, as its steps name it."""

    @property
    def invocation(self) -> str:
        """The call as text to search and quote: the tool's name, then its arguments unescaped."""
        if isinstance(self.arguments, str):
            return f"{self.name}: {self.arguments}"
        return "\n".join([f"{self.name}:", *(f"{k}: {v}" for k, v in self.arguments.items())])


class Step(Record):
    """One message, with the tool calls that it made. `index` is its position, from 0."""

    index: int
    role: Role
    """Only a person, real or simulated, is "user". What a harness injects is "system"."""
    text: str = ""
    reasoning: str | None = None
    calls: tuple[ToolCall, ...] = ()
    agent: str | None = None
    """The subagent or team member whose step it is; None for the main agent."""
    depth: int = 0
    """1 for a subagent's steps, 2 for its own subagents', and so on."""
    model: str | None = None
    time: datetime | None = None
    seconds: float | None = None
    input_tokens: int | None = None
    """The whole prompt, cached tokens included. Each model call's usage stands on one step."""
    cached_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    event: Literal["interrupt", "compaction", "mode", "command"] | None = None
    """The user broke in, the context was condensed, the mode changed to `text`, or the user gave
    the harness a command."""


class Tool(Record):
    """A tool that the agent was offered."""

    name: str
    description: str = ""
    parameters: dict[str, JsonValue] | None = None
    """A JSON Schema."""


class Trajectory(Record):
    """One run of an agent."""

    format: str
    steps: tuple[Step, ...]
    source: str | None = None
    """The file or folder that it was read from."""
    id: str | None = None
    """The log's own name for the run."""
    agent: str | None = None
    """The harness or scaffold."""
    model: str | None = None
    task: str | None = None
    trial: int | None = None
    user: str | None = None
    labels: dict[str, str] = {}  # noqa: RUF012
    """What an API's log says of the conversation: its `category`, `time`, `propensity`, `unit`."""
    folder: str | None = None
    """The agent's working directory."""
    tools: tuple[Tool, ...] = ()
    ended: str | None = None
    """Why the run stopped, in the log's words."""
    seconds: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    """These four are for the whole run: the log's own totals, or else its steps' added up."""
    reward: float | None = None
    """The environment's or the benchmark's score, from 0 to 1. Never the agent's own claim."""
    expected_calls: tuple[ToolCall, ...] | None = None
    """The calls that the benchmark's answer makes."""
    unrecorded: tuple[Literal["failures", "user_turns"], ...] = ()
    """What this log has no way to tell, so that its count is None."""
    unknown_records: dict[str, int] = {}  # noqa: RUF012
    """How many records of each type the reader does not know."""
    warnings: tuple[str, ...] = ()

    def without_answers(self) -> Self:
        """The run as a judge may see it."""
        return self.model_copy(update={"reward": None, "expected_calls": None})
