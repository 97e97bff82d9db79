"""Execution errors and finished tasks, from the results of tools."""

import re

from judge.arena.calls import Deed, exchanges
from judge.arena.privacy import mask_and_cut, mask_personal
from judge.arena.signal import ErrorKind, Signal
from judge.arena.signals.done import finished
from judge.masking import mask
from judge.trajectory import Trajectory

_KINDS: dict[ErrorKind, re.Pattern[str]] = {
    "missing_command": re.compile(
        r"""command[ ]not[ ]found
        | (?:sh:|\.sh:)[ ](?:line[ ])?(?:\d+:[ ])?[^\s/]{1,80}:[ ]not[ ]found
        | not[ ]recognized[ ]as | python[\d.]{0,5}(?:\.exe)?:[ ]No[ ]module[ ]named
        | executable[ ](?:file[ ])?not[ ]found | unknown[ ](?:command|tool)
        | no[ ]such[ ](?:tool|command)
        | command[ ]'\S{1,80}[ ]not[ ]found | is[ ]not[ ]a[ ]\w{1,20}[ ]command | missing[ ]script
        | spawn[ ]\S{1,80}[ ]ENOENT | env:[ ]\S{1,80}[ ]No[ ]such[ ]file""",
        re.I | re.X,
    ),
    "permission": re.compile(
        r"""(?:permission|access)[ ](?:is[ ])?denied | \bE(?:ACCES|PERM)\b | PermissionError:
        | operation[ ]not[ ]permitted | read-only[ ]file[ ]system | must[ ]be[ ](?:run[ ]as[ ])?root
        | are[ ]you[ ]root | not[ ]in[ ]the[ ]sudoers | 403:?[ ]forbidden | 401:?[ ]unauthorized
        | insufficient[ ](?:permission|privilege)""",
        re.I | re.X,
    ),
    "path": re.compile(
        r"""no[ ]such[ ](?:file|directory) | \bENOENT\b | FileNotFoundError: | can't[ ]cd[ ]to
        | (?:is|not)[ ]a[ ]directory | cannot[ ]find[ ](?:the[ ])?(?:path|file) | pathspec[ ]
        | \b(?:file|path|directory|folder)[ ](?:\S{1,200}[ ])?
          (?:not[ ]found|does(?:[ ]not|n't)[ ]exist)
        | not[ ]an[ ]absolute[ ]path | invalid[ ]`?path | /[^\s/]{1,80}:[ ]not[ ]found""",
        re.I | re.X,
    ),
    "syntax": re.compile(
        r"""(?:Syntax|Indentation|Tab|Parser?|InputValidation)Error(?::|$)
        | (?:syntax|parse)[ ]error
        | invalid[ ]syntax | unexpected[ ](?:EOF|token|end[ ]of) | unterminated[ ]
        | error[ ]TS1\d{3}:
        | (?:unrecognized|invalid|illegal|unknown)[ ](?:option|argument|flag|switch)
        | error:[ ]expected[ ](?:one[ ]of[ ])?\W | bad[ ]substitution""",
        re.I | re.X,
    ),
}
_BY_CODE: dict[int | None, ErrorKind] = {126: "permission", 127: "missing_command"}
_BLAMES = re.compile(r"error|exception|fail|fatal|panic|ERR!|not found|timed out", re.I)
# What a test expected, and a warning that the program outlived, are not why it failed.
_BESIDE_THE_POINT = re.compile(r"AssertionError|\bassert |DID NOT RAISE|^\W{0,3}warn", re.I)
_AS_IN_JSON = re.compile(r'[^"\\\x00-\x1f\x7f-\U0010ffff]+')
_FIRST_LINES, _LAST_LINES = 5, 25
_HEADING = len("Error: Exit code 1")
_LONGEST_LINE, _LONGEST_QUOTE = 1_000, 200


def tool_signals(run: Trajectory) -> tuple[Signal, ...]:
    """An `exec_error` for each failed call, and at most one `task_done` for each request."""
    talk = exchanges(run)
    signals = [_error(deed) for one in talk for deed in one.deeds if deed.act.went_wrong]
    for deed, words in finished(talk):
        signals.append(Signal(kind="task_done", step=deed.act.step, quote=_quote(deed, words)))
    return tuple(sorted(signals, key=lambda signal: signal.step))


def commands(run: Trajectory) -> int:
    """The agent's calls whose success or failure can be told."""
    return sum(deed.is_settled for one in exchanges(run) for deed in one.deeds)


def diagnosis(deed: Deed) -> tuple[ErrorKind, str]:
    """A failed call's kind of error, and the last masked line that shows it."""
    lines = [line.strip() for line in mask(deed.output).split("\n") if line.strip()]
    ends = lines[:_FIRST_LINES] + lines[_FIRST_LINES:][-_LAST_LINES:]
    lines = [mask_and_cut(line, _LONGEST_LINE) for line in reversed(ends)]
    for line in (line for line in lines if not _BESIDE_THE_POINT.search(line)):
        for kind, pattern in _KINDS.items():
            if pattern.search(line):
                return kind, line
    # A program blames something in its last lines, and a tool in its first.
    telling = [line for line in lines if len(line) > _HEADING] or lines or [""]
    return _BY_CODE.get(deed.exit_code, "other"), next(filter(_BLAMES.search, telling), telling[-1])


def _error(deed: Deed) -> Signal:
    kind, line = diagnosis(deed)
    return Signal(kind="exec_error", step=deed.act.step, quote=_quote(deed, line), error=kind)


def _quote(deed: Deed, line: str) -> str:
    """Masked words that the step holds: of the output, or of the call if it printed nothing."""
    held = f"{deed.call.result or ''}\n{deed.call.invocation}"
    for whole in (line, deed.command.strip().partition("\n")[0]):
        # Masked before it is cut, since half an address or number would not be recognised.
        text = mask_personal(whole).strip()
        for part in (text, *sorted(_AS_IN_JSON.findall(text), key=len, reverse=True)[:3]):
            cut = part[:_LONGEST_QUOTE].rpartition(" ")[0] if part[_LONGEST_QUOTE:] else part
            if cut.strip() and (cut in held or cut in mask_personal(held)):
                return cut.strip()
    return mask_personal(deed.call.name)
