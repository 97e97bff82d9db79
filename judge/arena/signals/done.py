"""Whether a request was met, by tests that passed, a build that succeeded or a written file."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from judge.arena.calls import Deed, Exchange
from judge.process.acts import Act, is_code
from judge.process.measures.recovery import setbacks
from judge.process.measures.required import Requested
from judge.process.sorting.running import TESTS
from judge.process.sorting.use import SCRIPT, Job
from judge.terms import words

_BUILDS = re.compile(
    r"build|compile|package|assemble|^(?:g?make|ninja|cmake|tsc|gcc|g\+\+|cc|clang\S*|javac|rustc"
    r"|webpack|mvnw? (?:install|verify)|pdflatex|latexmk)\b"
)
_TEST_TOOL = re.compile(r"tests|pytest|^(?:run )?test\b")
_PASSED = re.compile(
    r"""(?<![\w.])[1-9]\d{0,6}[ ](?:tests?[ ])?pass(?:ed|ing) | ^OK(?:$|[ ]\()
    | ^ok\s+\S(?!.*no[ ]tests)
    | ^PASS\b | \bPASSED\b | (?i:\btests?[ ](?:have[ ])?pass(?:ed|\W?$)|passed"?:[ ]{1,9}[1-9])
    | pass[ ][1-9]
    | (?<!\d)[1-9]\d{0,6}[ ](?:examples?|tests?|runs|specs),.{0,40}\b0[ ]failures
    | Tests[ ]run:[ ][1-9]""",
    re.X,
)
_TALLY = re.compile(r"[= ]{0,99}[1-9]\d{0,6} (?:tests? )?passed\b")
_BUILT = re.compile(r"(?i)\bsucce(?:ss|eded)|\bbuilt\b|^finished\b|\bcompiled\b")
_TROUBLE = re.compile(
    r"(?i)(?<!\b0 )(?<!\bno )(?<!without )(?<![\w/-])"
    r"(?:errors?|fail(?:ed|ure)|unsuccessful|aborted|cannot|could not|not (?:built|compiled))"
    r"(?![\w/-]|\.\w|: 0\b)"
)
_NONE_RAN = re.compile(
    r"(?i)\bno tests? (?:ran|found|files|to run|were|collected|executed|specified)"
    r"|\b(?:ran|running|collected|found) 0 (?:tests|items)|\b0 (?:passed|passing|examples|tests)\b"
    r"|\d (?:skipped|deselected)|tests(?: run:)? 0\b|tests are skipped"
)
_SOME_RAN = re.compile(r"(?m)(?<![\w.])[1-9]\d{0,6} pass|^ok\s+\S(?!.*no tests)|^OK \(skip")
_UNFINISHED = re.compile(r"(?i)in (?:the )?background|still running|timed out|session ID \d")
# After these, the exit code is another command's.
_HIDES_CODE = re.compile(r"[|;]|(?<![&>])&(?![&>])")
_WANTS_TESTS = re.compile(
    r"(?i)\b(?:fix|failing|broken|run|pass)\b[^.\n]{0,40}\b(?:py)?tests?\b"
    r"|\btests?\b[^.\n]{0,40}\b(?:pass|fail|green)"
)
_WANTS_A_CURE = re.compile(
    r"(?i)\b(?:fix|debug|repair|resolve|bugs?|fail\w*|broken?|crash\w*"
    r"|(?<!handle )(?<!handles )errors?(?! hand| mess)|the build|wrong|not work\w*)\b|n.t work"
)
_TAIL = 4_000


class Strength(IntEnum):
    """How much a call shows."""

    WRITTEN = 0
    RUNS = 1
    TESTED = 2


class Proof(NamedTuple):
    """A call that shows a request to be met, and the words that say so."""

    deed: Deed
    words: str


def finished(talk: list[Exchange]) -> Iterator[Proof]:
    """A proof for each request that has one which still stands."""
    for at, one in enumerate(talk):
        if one.deeds and (proof := _proof(one)) and not _is_overturned(talk[at + 1 : at + 4]):
            yield proof


def is_check(act: Act) -> bool:
    """Whether a call tries the work out: by tests, a build, a linter, or by running it."""
    return "validate" in act.categories and not act.reads_back


def changes_code(act: Act) -> bool:
    """Whether a call gave new content to a file of the kind that is checked by running it."""
    return act.took_effect and not act.on_records and any(map(is_code, act.edits))


def _proof(one: Exchange) -> Proof | None:
    """The strongest of those that came after the last change, if it is enough for the request."""
    found: dict[Strength, Proof] = {}
    known: set[str] = set()
    for deed in one.deeds:
        act = deed.act
        # A new script, written to try the work out, does not make earlier tests stale.
        if changes_code(act) and not (act.creates and known.isdisjoint(act.creates)):
            found.clear()
        known.update(act.reads, act.writes)
        _add(found, deed, one.request)
    if not found or (best := max(found)) < _needed(one.request):
        return None
    if best < Strength.TESTED and _lacks_a_file(one):
        return None
    return None if _is_in_doubt(one.deeds, found[best].deed.act, best) else found[best]


def _add(found: dict[Strength, Proof], deed: Deed, request: str) -> None:
    act = deed.act
    for strength in [s for s, proof in found.items() if _removes(act, proof.deed.act)]:
        del found[strength]
    if act.went_wrong or not deed.is_settled:
        return
    if act.edits and not act.on_records:
        name = act.edits[0].rpartition("/")[2]
        # No run could show more of a document than that it was changed.
        is_all = not changes_code(act) and (name in request or not act.creates)
        said = deed.output.strip().partition("\n")[0]
        found[Strength(is_all)] = Proof(deed, said if name in said else name)
    if (tally := _tally(deed)) and not _kind(act):
        found[Strength.TESTED] = Proof(deed, tally)
    if not is_check(act) or not act.checks_last:
        return
    if (kind := _kind(act)) and (line := _success(deed, kind)) is not None:
        found[kind] = Proof(deed, line)
    elif not kind and Strength.WRITTEN in found and (act.runs or not act.jobs):
        found.setdefault(Strength.RUNS, found[Strength.WRITTEN])


def _tally(deed: Deed) -> str | None:
    """A test runner's last line, from a command that is not known for one, as `./ci.sh` is not."""
    last = deed.output.strip().rpartition("\n")[2]
    runs = set(deed.act.categories) <= {"execute", "validate"} and not deed.act.reads_back
    return last if runs and _TALLY.match(last) and last not in deed.call.invocation else None


def _removes(act: Act, earlier: Act) -> bool:
    return bool(act.removes and earlier.edits) and set(earlier.edits) <= set(act.removes)


def _kind(act: Act) -> Strength | None:
    """Of tests or a build. A linter shows neither."""
    jobs = [job for job in act.jobs if job.checks]
    if not act.jobs:
        name = " ".join(words(act.tool))
        builds = Strength.RUNS if _BUILDS.search(name) else None
        return Strength.TESTED if _TEST_TOOL.search(name) else builds
    if any(TESTS.search(job.name) or _is_test_script(job) for job in jobs):
        return Strength.TESTED
    return Strength.RUNS if any(_BUILDS.search(job.name) for job in jobs) else None


def _is_test_script(job: Job) -> bool:
    return job.name == "node --test" or (job.name == SCRIPT and bool(TESTS.search(job.target)))


def _success(deed: Deed, kind: Strength) -> str | None:
    """The line that reports it, which is empty if only the exit code does; None if nothing does."""
    end, pattern = deed.output[-_TAIL:], _PASSED if kind is Strength.TESTED else _BUILT
    if kind is Strength.TESTED and _NONE_RAN.search(end) and not _SOME_RAN.search(end):
        return None
    for line in map(str.strip, reversed(end.split("\n"))):
        if kind is Strength.RUNS and deed.exit_code is None and _TROUBLE.search(line[:300]):
            return None
        if pattern.search(line[:300]) and line not in deed.command:
            return line
    if _UNFINISHED.search(end) or _HIDES_CODE.search(deed.command):
        return None
    # A compiler is silent when all is well, and a test runner is not.
    return "" if kind is Strength.RUNS or deed.act.mark is False else None


def _needed(request: str) -> Strength:
    if _WANTS_TESTS.search(request[:500]):
        return Strength.TESTED
    return Strength.RUNS if _WANTS_A_CURE.search(request[:_TAIL]) else Strength.WRITTEN


def _lacks_a_file(one: Exchange) -> bool:
    """Whether a file that was asked for by name was neither written nor named by a program."""
    asked = Requested()
    asked.hear(one.step, one.request)
    for deed in one.deeds if asked.files else ():
        asked.see(deed.call, deed.act)
        if deed.act.took_effect:
            asked.unmentioned -= {path.rpartition("/")[2] for path in deed.act.writes}
    return bool(asked.unmentioned)


def _is_in_doubt(deeds: list[Deed], proof: Act, strength: Strength) -> bool:
    """Whether a check or a write was left failing, or tests were called for and none ran."""
    acts = [deed.act for deed in deeds]
    if strength < Strength.TESTED and any(map(_ran_none, deeds)):
        return True
    changed = max((act.step for act in acts if changes_code(act)), default=-1)
    for last in (tries[-1] for tries in setbacks(acts)[1]):
        matters = is_check(last) or bool(last.edits and not last.on_records)
        if matters and (last.step >= proof.step or not _is_outdone(last, proof, strength, changed)):
            return True
    return False


def _is_outdone(failure: Act, proof: Act, strength: Strength, changed: int) -> bool:
    """Whether a later success leaves an earlier failure with nothing to say."""
    if strength < max(_kind(failure) or Strength.RUNS, Strength.RUNS) and is_check(failure):
        return False
    if not is_check(failure) or failure.cause or not _kind(failure):
        return True
    other_part = bool(failure.job and proof.job and failure.job.name == proof.job.name != SCRIPT)
    return failure.step < changed and not other_part


def _ran_none(deed: Deed) -> bool:
    is_test = is_check(deed.act) and _kind(deed.act) is Strength.TESTED
    return is_test and _NONE_RAN.search(deed.output[-_TAIL:]) is not None


def _is_overturned(later: list[Exchange]) -> bool:
    """Whether the very same code fails its next check, in one of the turns that follow."""
    for act in (deed.act for one in later for deed in one.deeds):
        if changes_code(act):
            break
        if is_check(act) and act.went_wrong and not act.cause:
            return True
    return False
