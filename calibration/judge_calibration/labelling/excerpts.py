"""Quotes and files as the page shows them: masked, and with nothing of the judge's opinion."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from judge.evidence import Evidence
from judge.masking import mask
from judge.snapshot.surroundings import in_file, shown_lines, stands_in
from judge.text import printable
from judge.workspace import Workspace

View = dict[str, Any]
PAGE_LINES = 2_000


def shown(text: str) -> str:
    """Text without secrets, and without characters that would disguise it."""
    return printable(mask(text))


def quotes(evidence: Iterable[Evidence], workspace: Workspace | None) -> list[View]:
    """In the order of their places, and without notes: both would hint at the verdict."""
    distinct = {(e.source, e.lines or (0, 0), e.step or 0, e.quote): e for e in evidence}
    return [_quote(distinct[key], workspace) for key in sorted(distinct)]


def file_page(workspace: Workspace, path: str, line: int) -> View:
    """The stretch of a file that holds a line."""
    document = workspace.document(path)
    start = max(0, min(line, len(document.lines)) - 1) // PAGE_LINES * PAGE_LINES
    return {
        "path": path,
        "summary": shown(workspace.describe(path)),
        "first": start + 1,
        "lines": shown_lines(document.lines[start : start + PAGE_LINES]),
        "more": start + PAGE_LINES < len(document.lines),
        "picture": document.kind == "image",
    }


def _quote(evidence: Evidence, workspace: Workspace | None) -> View:
    view = {
        "where": shown(evidence.where),
        "first": evidence.lines[0] if evidence.lines else None,
        "lines": shown(evidence.quote).split("\n"),
    }
    if workspace is None or evidence.step is not None or evidence.source not in workspace.files:
        return view
    with suppress(OSError):
        picture = workspace.document(evidence.source).kind == "image"
        view |= {"path": evidence.source, "picture": picture, **_surroundings(evidence, workspace)}
    return view


def _surroundings(evidence: Evidence, workspace: Workspace) -> View:
    if evidence.lines is None:
        return {}
    lines = workspace.document(evidence.source).lines
    if around := in_file(evidence, lines):
        return {"first": around.first_line, "lines": [*around.lines], "marked": [*evidence.lines]}
    return {} if stands_in(evidence, lines) else {"stale": True}
