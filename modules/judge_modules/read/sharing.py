"""Read several files within one budget."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from judge.context import Context
from judge.documents import RecognisedText
from judge.evidence import CHARS_PER_TOKEN, Evidence, Findings, Query
from judge.quoting import quote_file
from judge_modules.read.excerpt import Excerpt

Choose = Callable[[Excerpt, str], str]
"""Fills the excerpt of a path that does not fit whole, and says what was read."""

_LEAST_TOKENS_A_FILE = 30
_LEAST_FOR_A_PART = 400
_MOST_FOR_ONE = 0.5


@dataclass(frozen=True)
class _Reading:
    searched: str
    evidence: tuple[Evidence, ...] = ()
    complete: bool = True


def read_files(query: Query, context: Context, choose: Choose) -> Findings:
    """Every file's best evidence, then every file's second best, and so on."""
    paths = list(dict.fromkeys(query.paths))
    files = [path for path in paths if context.workspace.is_file(path)]
    if query.ranked:
        return _combined(list(_best_first(files, query, context, choose)))
    files = files[: max(1, query.tokens // _LEAST_TOKENS_A_FILE)]
    readings: dict[str, _Reading] = {}
    tokens = query.tokens
    # Small files go first, so that what they leave of their share goes to the large ones.
    for place, path in enumerate(sorted(files, key=lambda path: _length(path, context))):
        reading = _read(path, tokens // (len(files) - place), query, context, choose)
        # A description cannot be cut, so it may take more than its file's share.
        if (cost := sum(evidence.tokens for evidence in reading.evidence)) <= tokens:
            readings[path], tokens = reading, tokens - cost
    return _combined([readings.get(path) or _unread(path, context) for path in paths])


def _best_first(
    files: list[str], query: Query, context: Context, choose: Choose
) -> Iterator[_Reading]:
    tokens = query.tokens
    for path in files:
        share = min(tokens, round(query.tokens * _MOST_FOR_ONE))
        fits = _length(path, context) <= share * CHARS_PER_TOKEN * 0.9
        if not fits and share < _LEAST_FOR_A_PART and path != files[0]:
            continue
        reading = _read(path, share, query, context, choose)
        if (cost := sum(evidence.tokens for evidence in reading.evidence)) <= tokens:
            tokens -= cost
            yield reading


def _combined(ordered: list[_Reading]) -> Findings:
    rounds = zip_longest(*(reading.evidence for reading in ordered))
    return Findings(
        evidence=tuple(filter(None, chain.from_iterable(rounds))),
        searched="; ".join(reading.searched for reading in ordered) or None,
        complete=all(reading.complete for reading in ordered),
    )


def _length(path: str, context: Context) -> float:
    """The characters in a file's lines, found without reading any that are not yet in memory."""
    try:
        lines = context.workspace.document(path).lines
    except OSError:
        return 0
    if isinstance(lines, list | tuple):
        return sum(map(len, lines))
    return 0 if isinstance(lines, RecognisedText) else float("inf")


def _unread(path: str, context: Context) -> _Reading:
    workspace = context.workspace
    if workspace.is_file(path):
        return _Reading(f"not {path}, for lack of room", complete=False)
    if path in workspace.skipped:
        return _Reading(f"not {path}, which {workspace.skipped[path]}", complete=False)
    return _Reading(
        f"{path}, which {'is a folder' if workspace.is_folder(path) else 'does not exist'}"
    )


def _read(path: str, tokens: int, query: Query, context: Context, choose: Choose) -> _Reading:
    try:
        return _read_document(path, tokens, query, context, choose)
    except OSError as error:
        cause = f" ({error.strerror})" if error.strerror else ""
        return _Reading(f"not {path}, which cannot be read{cause}", complete=False)


def _read_document(
    path: str, tokens: int, query: Query, context: Context, choose: Choose
) -> _Reading:
    workspace, document = context.workspace, context.workspace.document(path)
    # A notebook is code, but only its description tells whether it was run.
    plain_code = document.kind == "code" and not document.defect and not document.sections
    described = () if plain_code else (quote_file(workspace, path),)
    left_to_vision = context.chat is not None and isinstance(document.lines, RecognisedText)
    if left_to_vision or not document.lines:
        return _Reading(f"the description of {path}", described, document.complete)
    excerpt = Excerpt(workspace, path, tokens - sum(evidence.tokens for evidence in described))
    if query.lines:
        searched = _read_range(excerpt, path, *query.lines)
    elif excerpt.add(1, len(document.lines)):
        searched = f"all of {path}"
    else:
        searched = choose(excerpt, path)
    if not document.complete:
        searched += ", as far as the size limits allow"
    return _Reading(searched, (*described, *excerpt.evidence()), document.complete)


def _read_range(excerpt: Excerpt, path: str, first: int, last: int) -> str:
    count = len(excerpt.document.lines)
    first, last = max(1, min(first, last)), max(1, first, last)
    if first > count:
        return f"{path}, which ends at line {count}"
    reached = excerpt.fill(first, last)
    if reached < first:
        return f"the start of line {first} of {path}"
    return f"lines {first}-{reached} of {path}"
