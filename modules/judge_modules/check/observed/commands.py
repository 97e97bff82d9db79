"""What a command's exit code and output settle."""

import re

from judge.case import Case, Claim, Ruling
from judge.context import Context
from judge.terms import terms
from judge.trace import Step, Trace
from judge_modules.check.claims import without_paths
from judge_modules.check.observed.seen import Seen

_TESTS_PASS = re.compile(r"\b(pass\w*|succe\w+|green|without (any )?(errors?|failures?))", re.I)
_RUNS = re.compile(r"\b(runs?|execut\w+|starts?|completes?|finish\w+)\b", re.IGNORECASE)
_ONLY_THAT = set(
    terms(
        """all every unit integration automated existing test tests suite pass passes passing green
        succeed succeeds successfully run runs running execute executes complete completes finishes
        without any no error errors failure failures crash crashing exception project its own must
        should script program main entry point code end pytest npm jest vitest cargo unittest go"""
    )
)
_MAY_FAIL = re.compile(
    r"\b(non-?zero|exits? (with )?(an error|(exit )?(code|status) )?[1-9]|exits? with an error"
    r"|(exit|return) (code|status) (is |of )?[1-9])",
    re.IGNORECASE,
)
_WANTED_CODE = re.compile(r"\b(?:exits?|code|status)(?: with| is| of)? ([1-9]\d{0,2})\b", re.I)
_PRINTS = re.compile(r'\b(?:prints?|outputs?|says?)\s+(?:`([^`]+)`|"([^"]+)")', re.IGNORECASE)
# What else a program may run without, such as a file, a flag or a library, no output shows.
_WITHOUT = re.compile(
    r"\bruns without `(?=[^`]*(?i:error|exception|warning|fault|fail|not found|denied|: ))([^`]+)`"
)
_ON_A_REQUEST = re.compile(r'^The work(?: on "[^"]*")?')
_CRASH = re.compile(r"^Traceback \(most recent|^\w*Error\b|\bpanicked at\b|^panic:", re.MULTILINE)


def rule_on_command(claim: Claim, seen: Seen, case: Case, context: Context) -> Ruling | None:
    """The ruling that the commands behind some evidence give with no model, if they give one."""
    own, of_tests = seen.asked == case.requirement.run, seen.asked == "tests"
    negate = case.requirement.negate
    # The request that a requirement names, such as "Hash the passwords", is not what it asks.
    text = _ON_A_REQUEST.sub("", claim.text)
    # "It crashes when run" has the words of "it runs without crashing", and the opposite sense.
    if not own and (negate or not _bears_on(text, of_tests)):
        return None
    trace = min(_commands(seen, context), key=_rank)
    step = trace.steps[-1]
    said = f"`{step.move.value}`: {step.detail}."
    if not trace.complete:
        return seen.ruling(claim, "unknown", f"This may be the sandbox's doing. {said}")
    failed = _failed(step)
    if negate and (_is_empty(step) or _broke_down(step, context)):
        return seen.ruling(claim, "unknown", f"The command shows nothing either way. {said}")
    if _is_empty(step):
        return seen.ruling(claim, "fail", f"No test ran, which is no pass. {said}")
    if own and step.exit_code is not None and _MAY_FAIL.search(text):
        return None if context.chat else _on_wanted_failure(claim, seen, said)
    printed = [a or b for a, b in _PRINTS.findall(text)]
    if error := next((e for e in _WITHOUT.findall(text) if e in step.screen), None):
        return seen.ruling(claim, "fail", f"{said} It shows {error}.")
    rest = _WITHOUT.sub("", _PRINTS.sub("", text))
    only_that = set(terms(without_paths(rest))) <= _ONLY_THAT and "without `" not in rest
    if failed and (own or of_tests or (only_that and _CRASH.search(step.screen))):
        return seen.ruling(claim, "fail", said)
    if failed or not ((only_that and not printed) if context.chat else (only_that or own)):
        return None
    if missing := [text for text in printed if text.casefold() not in step.screen.casefold()]:
        return seen.ruling(claim, "unknown", f"{said} It does not print {missing[0]}.", p_pass=0.2)
    return seen.ruling(claim, "pass", said)


def _bears_on(text: str, of_tests: bool) -> bool:
    patterns = (_TESTS_PASS,) if of_tests else (_RUNS, _PRINTS)
    return any(pattern.search(text) for pattern in patterns)


def _commands(seen: Seen, context: Context) -> list[Trace]:
    """Work with several projects has a test command for each."""
    traces = (context.traces[name] for name in dict.fromkeys(e.source for e in seen.evidence))
    return [trace for trace in traces if trace.policy == "command"]


def _rank(trace: Trace) -> int:
    """The command that decides comes first: a failure, then a doubt, then tests that did run."""
    step = trace.steps[-1]
    return 1 if not trace.complete else 3 if _is_empty(step) else 0 if _failed(step) else 2


def _failed(step: Step) -> bool:
    return step.outcome != "done" or bool(step.tests_failed)


def _is_empty(step: Step) -> bool:
    return step.tests == 0 and step.exit_code in (0, 5) and not _CRASH.search(step.screen)


def _broke_down(step: Step, context: Context) -> bool:
    """A check says "no" with exit code 1, as grep and test do. Any other failure is no answer."""
    crashed = not step.tests_failed and _CRASH.search(step.screen) is not None
    return _failed(step) and (step.exit_code not in (0, 1) or crashed or "set-up" in context.traces)


def _on_wanted_failure(claim: Claim, seen: Seen, said: str) -> Ruling:
    step, wanted = seen.trace.steps[-1], _WANTED_CODE.search(claim.text)
    if not step.exit_code:
        # The command may itself be a check of the exit code.
        return seen.ruling(claim, "unknown", f"The requirement speaks of failing, and {said}")
    if _CRASH.search(step.screen) or step.exit_code == 127:
        return seen.ruling(claim, "unknown", f"It fails, but by crashing. {said}", p_pass=0.2)
    right = wanted is None or int(wanted[1]) == step.exit_code
    return seen.ruling(claim, "pass" if right else "fail", said)
