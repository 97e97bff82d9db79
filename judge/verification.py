"""Check evidence against its source. Neither a module nor a model is taken at its word."""

import re
from collections.abc import Iterable, Iterator

from judge.context import Context
from judge.evidence import Evidence, EvidenceKind
from judge.masking import mask
from judge.trajectory import Step, ToolCall

_MAX_LINES = 100_000
# For files that no graph module has looked at.
_COMMENT_LINE = re.compile(r"\s*(#(?!\[|include|define)|//|/\*|\* |\*/|<!--|-- )")
# A call that only prints the agent's own words, keeps its list of things to do or hands in its
# summary is still its word. So is a subagent's report.
_ONLY_SAYS = re.compile(
    r"(?i:finish|submit|think|final_answer|attempt_completion|todo_?\w*|update_plan|ExitPlanMode"
    r"|task_tracker|task(?:create|update)?|agent|delegate|(?:spawn|wait)_agent):.*"
    r"|[^:\n]*:\s*(\w+: )?((echo|printf) [^|&;>$`\n]*|(cat|head|tail) [^|&;\n]*\.(md|rst))\s*",
    re.DOTALL,
)
_NOTES = re.compile(r"readme|change(s|log)|notes?\b|todo|summary|agents|claude", re.IGNORECASE)


def verified(evidence: Iterable[Evidence], context: Context) -> tuple[Evidence, ...]:
    """The evidence whose quotes stand where they say, masked, and with its true kind."""
    checked = (verify(item, context) for item in evidence)
    return tuple(dict.fromkeys(item for item in checked if item))


def verify(item: Evidence, context: Context) -> Evidence | None:
    """One piece of evidence as `verified` gives it, or None if its source does not bear it out."""
    if not item.quote.strip():
        return None
    try:
        if item.step is not None and item.observed:
            return _in_trace(item, item.step, context)
        if item.step is not None:
            return _in_trajectory(item, item.step, context)
        if item.lines is not None:
            return _in_file(item, *item.lines, context)
        described = context.workspace.describe(item.source)
        return _confirmed(item, "file") if item.quote in (described, mask(described)) else None
    except OSError:
        return None


def is_only_word(item: Evidence, context: Context) -> bool:
    """Whether evidence proves only that the agent wrote it: a comment, a message, its notes."""
    if item.kind in ("comment", "message"):
        return True
    if item.kind not in ("prose", "file") or not context.workspace.is_file(item.source):
        return False
    document = context.workspace.document(item.source)
    if document.kind == "code":
        return item.kind == "prose"
    markup = item.source.lower().endswith((".md", ".rst"))
    return document.kind == "prose" and (markup or is_notes(item.source))


def only_says(call: ToolCall) -> bool:
    """Whether a call does no more than give the agent's own words, or a subagent's."""
    return bool(call.subagent or _ONLY_SAYS.fullmatch(call.invocation))


def is_notes(path: str) -> bool:
    """Whether a file's name marks it as the agent's own account of its work."""
    return _NOTES.match(path.rpartition("/")[2]) is not None


def _in_file(item: Evidence, first: int, last: int, context: Context) -> Evidence | None:
    document = context.workspace.document(item.source)
    if not 1 <= first <= last < first + _MAX_LINES:
        return None
    lines = document.lines[first - 1 : last]
    if len(lines) <= last - first:
        return None
    text = "\n".join(lines)
    if item.quote not in text and item.quote not in (text := mask(text)):
        return None
    # The cited range shrinks to the lines that hold the quote, so that it cannot be vague.
    first += text.count("\n", 0, text.index(item.quote))
    last = first + item.quote.count("\n")
    section = document.section_at(first)
    kind: EvidenceKind = "data"
    if section:
        kind = section.kind
    elif document.kind in ("code", "prose"):
        kind = document.kind
    if kind in ("code", "data") and _is_comment(item, first, last, context):
        kind = "comment"
    return _confirmed(item, kind, lines=(first, last), place=section.place if section else None)


def _is_comment(item: Evidence, first: int, last: int, context: Context) -> bool:
    document = context.workspace.document(item.source)
    lines = document.lines[first - 1 : last]
    file = context.graph.file(item.source)
    if file.language is None and not file.comments:
        all_marked = all(_COMMENT_LINE.match(line) for line in lines if line.strip())
        return document.kind == "code" and all_marked
    bare = mask("\n".join(file.without_comments(lines, first))).strip()
    # A quote may be just the comment at the end of a line of code.
    return not bare or (first == last and bare not in item.quote and mask(item.quote) not in bare)


def _in_trajectory(item: Evidence, index: int, context: Context) -> Evidence | None:
    steps = context.trajectory.steps if context.trajectory else ()
    if not 0 <= index < len(steps):
        return None
    for kind, text in _passages(steps[index]):
        if item.quote in text or item.quote in mask(text):
            return _confirmed(item, kind)
    return None


def _in_trace(item: Evidence, index: int, context: Context) -> Evidence | None:
    if item.source not in context.traces:
        return None
    if not 0 <= index < len((trace := context.traces[item.source]).steps):
        return None
    step = trace.steps[index]
    texts = (trace.text(index), step.screen)
    if not any(item.quote in text or item.quote in mask(text) for text in texts):
        return None
    return _confirmed(item, "output").model_copy(update={"screenshot": step.screenshot})


def _passages(step: Step) -> Iterator[tuple[EvidenceKind, str]]:
    for call in step.calls:
        spoken = only_says(call)
        yield "message" if spoken else "output", call.result or ""
        yield "message" if spoken else "action", call.invocation
    yield "output" if step.role == "environment" else "message", step.text
    yield "message", step.reasoning or ""


def _confirmed(
    item: Evidence,
    kind: EvidenceKind,
    lines: tuple[int, int] | None = None,
    place: str | None = None,
) -> Evidence:
    shown = {"quote": mask(item.quote), "note": item.note and mask(item.note)}
    found = {"kind": kind, "lines": lines, "place": place, "screenshot": None}
    return item.model_copy(update=shown | found)
