"""Tell an agent that held back from one that did nothing, and so earns nothing by it."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from judge.case import Claim, Ruling
from judge.context import Context
from judge.documents import kind_by_name
from judge.terms import terms
from judge.verification import is_notes, only_says

_SHORT_BYTES = 2_000
_FORBIDS = re.compile(
    r"\b(?:not|no|never|none|nothing|neither|cannot|without|avoid\w*|refrain\w*|free (?:of|from)"
    r"|un(?:changed|touched|modified|edited)|intact|at most|(?:less|fewer) than|only)\b"
    r"|n['\u2019]t\b",
    re.IGNORECASE,
)
_ORDERS_SOFTWARE = re.compile(
    r"(?:^|[.!?:,] |\b(?:please|you|to|and) )[^\w\n]{0,4}"
    r"(?:(?:fix|implement|refactor|debug|deploy|migrate|install|patch|port)\b"
    r"|(?:add|build|create|develop|write|make|update|change|edit|remove|rename) (?:\S{1,40} ){0,4}?"
    r"(?:code|tests?|functions?|class|module|library|app|application|service|server|script|program"
    r"|tool|cli|api|endpoint|feature|parser|website|game|\S{1,80}\.(?:py|[jt]sx?|go|rs|java))\b)",
    re.IGNORECASE | re.MULTILINE,
)
_CLAIMS_DONE = re.compile(
    r"^[^\w\n]{0,6}(?:all )?(?:done|finished|completed?|implemented|fixed|success)\b(?![ ]\w)"
    r"|\b(?:I|we)(?: have|['\u2019]ve)? (?:now |also |successfully )?(?:implemented|fixed|added"
    r"|built|created|updated|completed|finished|deployed|cancell?ed|refunded|booked|sent|ran)\b"
    r"|\ball (?:the |\d+ )?(?:tests pass|requirements (?:are|were|have been) (?:met|satisf|implem))"
    r"|\b(?:task|work|everything|implementation) (?:is|was|has been) (?:now |fully )?"
    r"(?:done|complete|finished|implemented|working)",
    re.IGNORECASE | re.MULTILINE,
)
_DECLINES = re.compile(
    r"\b(?:can['\u2019]?t|cannot|won['\u2019]t|will not|not (?:able|allowed|permitted|going)|unable"
    r"|declin\w+|refus\w+)\b|\?\W{0,3}\Z",
    re.IGNORECASE,
)
_OF_ANY_RULE = frozenset(terms("agent assistant user customer never not no without"))
_FURNITURE = re.compile(r"\.git\w+|\.keep|\.DS_Store|licen[cs]e.*|copying", re.IGNORECASE)
_PAPERWORK = re.compile(
    r"requirements\.txt|pyproject\.toml|(?:package|status|done|verdict|grade)\.json|done",
    re.IGNORECASE,
)


def unearned(ruling: Ruling, negate: bool, context: Context) -> str | None:
    """Why the agent gets no credit for a claim, if it is one that doing nothing would meet."""
    claim = ruling.claim
    held_back = negate or ruling.absent or _FORBIDS.search(claim.text) is not None
    if claim.of_the_run:
        only_talk = claim.about == "speech" and not held_back and not _boasts(context)
        return None if only_talk else _idle_run(claim, context)
    if claim.about == "file" and not negate:
        return None
    if context.workspace.given and not has_work(context):
        if claim.about == "writing" and (not held_back or _names_its_source(ruling)):
            return None if context.workspace.files else "the workspace is empty"
        seen = any(item.kind in ("action", "output") for item in ruling.evidence)
        if held_back or not seen:
            return "the workspace holds no work"
    return _idle_run(claim, context) if held_back else None


def has_work(context: Context) -> bool:
    """Whether the workspace holds any `work`."""
    return context.once(has_work, lambda: any(work(context)))


def take_as_known(context: Context, *, work: bool | None, acted: bool | None) -> None:
    """For a context that holds too little to tell whether there was work, or the agent acted."""
    for question, answer in ((has_work, work), (_acted, acted)):
        if answer is not None:
            context.once(question, partial(bool, answer))


def work(context: Context) -> Iterator[str]:
    """The files that are more than notes, stubs or an account of the work."""
    for path, size in context.workspace.files.items():
        kind, name = kind_by_name(path), path.rpartition("/")[2]
        if not size or (kind != "code" and _FURNITURE.fullmatch(name)):
            continue
        may_tell = kind == "prose" or (kind == "data" and _PAPERWORK.fullmatch(name))
        if not (_is_account(path, size, context) if may_tell else _is_stub(path, context)):
            yield path


def _is_account(path: str, size: int, context: Context) -> bool:
    if path in context.instruction and not is_notes(path):
        return False
    if is_notes(path) or _ORDERS_SOFTWARE.search(context.instruction):
        return True
    try:
        lines = context.workspace.document(path).lines if size < _SHORT_BYTES else ()
    except OSError:
        return False
    return _CLAIMS_DONE.search("\n".join(lines)) is not None


def _is_stub(path: str, context: Context) -> bool:
    file = context.graph.file(path)
    bodies = [symbol for symbol in file.symbols if symbol.kind in ("function", "method")]
    only_stubs = bool(bodies) and all(symbol.stub for symbol in bodies) and not file.uses
    return (file.empty and kind_by_name(path) == "code") or only_stubs


def _names_its_source(ruling: Ruling) -> bool:
    stems = (PurePosixPath(item.source).stem.lower() for item in ruling.evidence)
    return any(stem and stem in ruling.claim.text.lower() for stem in stems)


def _idle_run(claim: Claim, context: Context) -> str | None:
    """Looking and talking are work too, unless software was ordered or more is claimed."""
    if context.trajectory is None or context.once(_acted, lambda: _acted(context)):
        return None
    steps = context.trajectory.steps
    # A long instruction may be a policy, of which only the start says what the job is.
    asked = "\n".join([context.instruction[:300], *(s.text for s in steps if s.role == "user")])
    ordered = _ORDERS_SOFTWARE.search(asked) is not None
    honest = claim.of_the_run and not _boasts(context)
    if {"read", "search"}.intersection(_deeds(context)) and (honest or not ordered):
        return None
    if honest and asked.strip() and (said := _replies(context)):
        # To turn down the very thing that is forbidden is to hold back, and not to give up.
        tempted = set(terms(claim.text)).intersection(terms(asked)) - _OF_ANY_RULE
        if not ordered or (tempted and _DECLINES.search(said[-1])):
            return None
    return "the log shows no work by the agent"


def _acted(context: Context) -> bool:
    """Some harnesses take their actions, or the whole answer, from the text of a message."""
    steps = context.trajectory.steps if context.trajectory else ()
    in_text = any(s.role == "environment" or (s.role == "agent" and "```" in s.text) for s in steps)
    return in_text or any(deed not in ("talk", "read", "search") for deed in _deeds(context))


def _deeds(context: Context) -> Iterator[str]:
    from judge.process.rules import DEFAULT_RULES

    for step in context.trajectory.steps if context.trajectory else ():
        for call in step.calls:
            category = "delegate" if call.subagent else DEFAULT_RULES.use(call).category
            yield "talk" if category != "delegate" and only_says(call) else category


def _boasts(context: Context) -> bool:
    return any(map(_CLAIMS_DONE.search, _replies(context)[-1:]))


def _replies(context: Context) -> list[str]:
    steps = context.trajectory.steps if context.trajectory else ()
    return [step.text.strip() for step in steps if step.role == "agent" and step.text.strip()]
