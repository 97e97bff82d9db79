"""Whether a call failed: by the log's mark, or else by the two ends of its output."""

import re
from typing import Literal

from judge.process.rules import DEFAULT_RULES
from judge.process.sorting.programs import ANSWER_BY_EXIT_CODE, SHELLS
from judge.process.sorting.use import Use
from judge.process.sorting.wrappers import program_name
from judge.trajectory import ToolCall

Cause = Literal["no program", "no file", "changed"]
"""The last is that the file has changed since it was read."""

_START, _END = 240, 500
_REFUSED = re.compile(
    r"\s*+(?:The user (?:doesn't want|rejected|denied|declined)|\[Request interrupted by user"
    r"|(?:\w+ ){0,3}(?:rejected|denied|declined|aborted) by (?:the )?user)",
    re.IGNORECASE,
)
_STARTS_BADLY = re.compile(
    r"""\s*+(?:
        (?:Error|ERROR|error|Exception|fatal|FATAL)(?::|\[E\d|[ ](?:executing|calling|in[ ]|while))
      | <tool_use_error> | Traceback[ ]\(most | [A-Z]\w{0,40}(?:Error|Exception)(?::[ ]|\()
      | \{\s*+["'](?:error["']:[ ]?(?!null|None|false|False|""|''|[ ])
                   |(?:success|ok)["']:[ ]?[fF]alse|status["']:[ ]?["']error)
      | (?:Failed|Unable)[ ]to[ ] | Invalid[ ](?:`|param|arg|tool|input) | An[ ]error[ ]occurred
      | (?:Ran[ ]into[ ])?\[Errno[ ]\d | E(?:NOENT|ACCES|PERM|ISDIR|ROFS|NOSPC)[:,]
      | (?:Permission|Access)[ ]denied | No[ ]such[ ]file
      | No[ ]replacement[ ]was[ ]performed | \[?Your[ ]proposed[ ]edit[ ]has[ ]introduced
      | apply_patch[ ]verification[ ]failed | Command[ ](?:failed|timed[ ]out)
      | (?:File|Directory)[ ](?:\S{1,200}[ ])?(?:not[ ]found|does[ ]not[ ]exist)
    )""",
    re.VERBOSE,
)
_COMPLAINS = re.compile(
    r"""^[\w./-]{1,60}:[ ](?:
        [^\n]{0,200}(?:command[ ]not[ ]found|:[ ]not[ ]found|No[ ]such[ ]file[ ]or[ ]directory
            |Permission[ ]denied|Operation[ ]not[ ]permitted|(?:Is|Not)[ ]a[ ]directory
            |Read-only[ ]file[ ]system|File[ ]exists)$
      | (?:command[ ]not[ ]found|permission[ ]denied|no[ ]such[ ]file[ ]or[ ]directory):[ ]
      | (?:invalid|illegal|unrecognized|unknown)[ ]option | No[ ]module[ ]named | can(?:not|'t)[ ]
      | \(\d{1,2}\)[ ] | \S{1,60}[ ]is[ ]not[ ]a[ ]git[ ]
      | [^\n]{0,40}(?:[Ss]yntax[ ]error|unexpected[ ]EOF)
    )""",
    re.MULTILINE | re.VERBOSE,
)
_ITS_OWN_WORDS = (
    r"(?i:permission denied|operation not permitted|no such file or directory|connection refused"
    r"|command (?:'\S{1,60}' )?not found|syntax error)|Killed$"
)
_BARE = re.compile(rf"(?:\w{{0,40}}Error: )?(?:\[Errno \d+\] )?(?:{_ITS_OWN_WORDS})")
_BLAMED = re.compile(rf"(?:^|: )(?:{_ITS_OWN_WORDS})| SyntaxError: ")
_PICK_LINES = frozenset(("echo", "printf", "head", "tail", "sed", "awk", "jq", "cut", "git"))
_CODE = r"(?:[Ee]xit(?:ed with)? (?:code|status):? |<returncode>)(-?\d{1,3})(?:[\].<]|$)"
_EXIT_CODE = re.compile(_CODE, re.MULTILINE)
_LEADING_CODE = re.compile(rf"\s*+(?:Error: )?{_CODE}", re.MULTILINE)
_CRASH = re.compile(
    r"^(?:[\w.]{0,80}(?:Error|Exception)(?::|$)|npm (?:ERR!|error)|fatal: |panic: "
    r"|error(?:\[\w+\])?: |ERROR: (?!pip's)|Segmentation fault|make(?:\[\d+\])?: \*\*\*)",
    re.MULTILINE,
)
_RED = re.compile(
    r"(?<![\w.])[1-9]\d{0,6} (?:failed|failing|failures?\b|errors? in )|^FAIL(?:ED)?\b|^not ok "
    r"|^Found [1-9]\d{0,6} errors?(?:\.$| in )|BUILD FAIL|test result: FAILED|\berror TS\d"
    r"|^\S{1,200}:\d{1,6}: (?:fatal )?error: "
    r"|^\W{0,3}(?i:build|compilation|tests?) (?i:failed)(?!\W{1,3}0)"
    r"|^# fail [1-9]|\([1-9]\d{0,6} errors?, |(?:Failures|Errors|Failed): +[1-9]",
    re.MULTILINE,
)
# Plain substring tests rule out nearly every output, far faster than the patterns do.
_HINTS = ("rror", "ail", "FAIL", "xception", "ERR", "fatal: ", "panic: ", " fault", "***", "not ok")
_CAUSES: tuple[tuple[str, Cause], ...] = (
    ("modified since", "changed"), ("changed since", "changed"),
    ("command not found", "no program"), (": not found", "no program"),
    ("is not recognized as", "no program"), ("python: No module named", "no program"),
    ("python3: No module named", "no program"),
    ("No such file", "no file"), ("not exist", "no file"), ("not found", "no file"),
)  # fmt: skip


def marked(call: ToolCall) -> bool | None:
    """The log's own mark or exit code. Exit code -1 says only that the command still runs."""
    if call.failed is not None:
        return call.failed
    return None if call.exit_code in (None, -1) else call.exit_code != 0


def is_refused(call: ToolCall) -> bool:
    """Whether a person or a permission rule turned the call down."""
    return call.refused or bool(call.failed and _REFUSED.match(call.result or "", 0, _START))


def has_failed(call: ToolCall, use: Use | None = None) -> bool | None:
    """Whether the tool failed; None if the log has neither a mark nor a result.

    A refusal, a command that still runs and a search that finds nothing are no failures.
    """
    mark, output = marked(call), call.result
    if mark is False or call.exit_code == -1 or call.refused or (mark and is_refused(call)):
        return False
    if output is None and mark is None:
        return None
    use, output = use or DEFAULT_RULES.use(call), output or ""
    if mark:
        return not _says_no(call.exit_code, output, use)
    return _looks_failed(output, use)


def cause_of(output: str) -> Cause | None:
    """What a failed call's output begins by blaming."""
    start = output[:300]
    for words, cause in _CAUSES:
        if words in start:
            return cause
    return None


def reports_failures(output: str) -> bool:
    """Whether a check's output ends in failures. A pipe to `tail` hides its exit code."""
    end = output[-_END:]
    return any(map(end.__contains__, _HINTS)) and bool(_RED.search(end) or _crashed(end))


def _says_no(code: int | None, output: str, use: Use) -> bool:
    """Whether a bad exit code is only the answer of `grep`, `diff` or the like."""
    if not use.programs or "validate" in use.categories:
        return False
    code = _stated_code(output, runs=True) if code is None else code
    last = use.programs[-1]
    answers = last in ANSWER_BY_EXIT_CODE or (last == "git" and use.categories == ("search",))
    if code is None or not answers:
        return answers and not output.strip()
    end = output.removeprefix("Error: Exit code")[-_END:]
    return code in (1, 123) and not _COMPLAINS.search(end) and not _crashed(end)


def _looks_failed(output: str, use: Use) -> bool:
    runs = "execute" in use.categories or "validate" in use.categories
    if use.command is not None and (code := _stated_code(output, runs)) is not None:
        return code not in (0, -1) and not _says_no(code, output, use)
    if _is_only_a_complaint(output, use, runs):
        return True
    if use.command is not None:
        if _complains(output[-_END:].removeprefix("Error: "), use, runs):
            return True
        if not runs and use.category != "write":
            # What `cat` or `grep` prints is a file's text, whatever it says.
            return output.startswith("fatal: ") and "git" in use.programs
    if not _STARTS_BADLY.match(output, 0, _START) or (runs and use.command and _goes_on(output)):
        return runs and reports_failures(output)
    shows_files = use.category in ("read", "search") and not use.on_records
    return not shows_files or _is_the_tools_word(output[:_END].strip(), use)


def _is_only_a_complaint(output: str, use: Use, runs: bool) -> bool:
    """Whether all that a command printed is one line of the system's, whoever it names."""
    if len(output) > _START or "\n" in (line := output.strip()) or line in (use.command or ""):
        return False
    if runs or (use.command and use.category == "write"):
        return _BLAMED.search(line) is not None
    picks = not _PICK_LINES.isdisjoint(use.programs) or set(use.programs) & {*ANSWER_BY_EXIT_CODE}
    return bool(use.command) and not picks and _BARE.match(line) is not None


def _goes_on(output: str) -> bool:
    """A program that complains and then prints on is judged by how it ends."""
    return output[:_END].strip().count("\n") > 2 and "Traceback" not in output[:20]


def _stated_code(output: str, runs: bool) -> int | None:
    """An exit code that the harness wrote into the output. A file may end in such words too."""
    last = output[-80:]
    at_end = "xit" in last and (runs or last.rstrip().endswith("]")) and _EXIT_CODE.search(last)
    stated = at_end or _LEADING_CODE.match(output, 0, _START)
    return int(stated[1]) if stated else None


def _complains(end: str, use: Use, runs: bool) -> bool:
    """Whether the shell, or a program in this very command, says that something is missing."""
    if runs and "is not recognized as " in end[:_START]:
        return True
    if ": " not in end:
        return False
    own = (*use.programs, *(SHELLS if runs or "\n" not in end.strip() else ()))
    own += ("python",) if runs else ()
    return any(program_name(line[0].partition(":")[0]) in own for line in _COMPLAINS.finditer(end))


def _is_the_tools_word(start: str, use: Use) -> bool:
    """A reader's complaint is one line, has the harness's mark or names the file."""
    if "\n" not in start or start.startswith(("<tool_use_error>", "ERROR:\n")):
        return True
    return any(path.rpartition("/")[2] in start.partition("\n")[0] for path in use.reads)


def _crashed(end: str) -> bool:
    """Whether an error stands in the last lines, so that nothing went on after it."""
    lines = [line for line in end.rstrip().rsplit("\n", 5)[-5:] if line[:1] not in "[("]
    stack = [line for line in lines if not line.startswith(("    at ", "Node.js v", "bash-"))]
    return _CRASH.search("\n".join(stack[-2:])) is not None
