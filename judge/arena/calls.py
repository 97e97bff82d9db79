"""A conversation as requests, each with the words and the calls that answer it."""

import json
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.process.acts import Act
from judge.process.failure import has_failed
from judge.process.ledger import Ledger
from judge.process.rules import DEFAULT_RULES
from judge.process.sorting.use import Use
from judge.trajectory import Step, ToolCall, Trajectory

_CODES = ("exit_code", "exitCode", "returncode", "return_code", "exit_status", "exit", "code")
_STREAMS = ("stdout", "output", "stderr", "error")
_STATED = re.compile(
    r"\W{0,3}(?:exit(?:[ _]?(?:code|status))?|return ?code)[ :=]{1,3}(\d{1,3})\W?", re.I
)
# A log file may well begin with "ERROR:", but not often about reading itself.
_UNREADABLE = re.compile(
    r"(?i)\b(?:file|path|director|read|open|decod|param|argument|tool)|not found|exist|denied"
)
_LONGEST_JSON = 1_000_000


class Deed(NamedTuple):
    """An agent's call, as the process measures sort it and as it was logged."""

    act: Act
    call: ToolCall
    output: str
    """Out of its JSON envelope, if it came in one."""
    command: str
    exit_code: int | None

    @property
    def is_settled(self) -> bool:
        """Whether it ran to an end, and the log shows which."""
        return self.act.failed is not None and not self.act.refused and not self.act.is_running


@dataclass
class Exchange:
    """A user's turn and all that the agent did before the next. A log may lack the first turn."""

    step: int = -1
    request: str = ""
    said: list[str] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)


def is_request(step: Step) -> bool:
    """Whether a person says something. A subagent's prompt is no person's."""
    return step.role == "user" and not step.depth and not step.event and bool(step.text.strip())


def exchanges(run: Trajectory) -> list[Exchange]:
    """In order. The calls of subagents count, and those of a simulated user do not."""
    ledger, found = Ledger(DEFAULT_RULES), [Exchange()]
    for step in run.steps:
        if is_request(step):
            found.append(Exchange(step.index, step.text))
        elif step.role == "agent":
            ledger.turn += 1
            found[-1].said += [step.text] if step.text and not step.depth else []
            found[-1].deeds += [_deed(ledger, call, step) for call in step.calls]
    return found if found[0].deeds else found[1:]


def _deed(ledger: Ledger, call: ToolCall, step: Step) -> Deed:
    use, plain = DEFAULT_RULES.use(call), call
    if call.result and (use.command or use.category in ("execute", "validate")):
        plain = _with_stated_code(_unwrapped(call))
    plain = _by_its_text(plain, use)
    act = ledger.add(plain, step)
    return Deed(act, call, plain.result or "", use.command or "", plain.exit_code)


def _by_its_text(call: ToolCall, use: Use) -> ToolCall:
    """Many harnesses mark only a tool that broke, and not a command that failed in it."""
    if call.failed or call.exit_code is not None:
        return call
    bare = call.model_copy(update={"failed": None}) if call.failed is False else call
    if not has_failed(bare, use):
        return call
    shows_a_file = use.category in ("read", "search") and use.reads and not use.command
    if shows_a_file and not use.on_records and not _UNREADABLE.search(call.result or "", 0, 300):
        return call.model_copy(update={"failed": False})
    return bare


def _unwrapped(call: ToolCall) -> ToolCall:
    """Home-made tools return such as `{"stdout": "", "stderr": "...", "exit_code": 1}`."""
    text = call.result or ""
    try:
        body = json.loads(text) if text[0] == "{" and len(text) < _LONGEST_JSON else {}
    except (ValueError, RecursionError):
        return call
    streams = [body[key] for key in _STREAMS if isinstance(body.get(key), str)]
    code = next((body[key] for key in _CODES if type(body.get(key)) is int), None)
    if code is None and not body.keys() & {"stdout", "stderr"}:
        return call
    plain = call.model_copy(update={"result": "\n".join(filter(None, streams))})
    return plain if code is None else _with_code(plain, code)


def _with_stated_code(call: ToolCall) -> ToolCall:
    text = (call.result or "").strip()
    ends = (text[:40].partition("\n")[0], text[-40:].rpartition("\n")[2])
    stated = next(filter(None, map(_STATED.fullmatch, ends)), None)
    return _with_code(call, int(stated[1])) if stated else call


def _with_code(call: ToolCall, code: int) -> ToolCall:
    if call.exit_code is not None or call.failed:
        return call
    return call.model_copy(update={"exit_code": code, "failed": None})
