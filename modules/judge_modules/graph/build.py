"""The two implementations of the `graph` slot."""

import re
from dataclasses import dataclass
from typing import ClassVar

from judge.collector import collector_paused
from judge.documents import language_by_name
from judge.graph import Graph, SourceFile
from judge.workspace import Workspace
from judge_modules.graph.entries import find_entries, is_test
from judge_modules.graph.inheritance import settle_inheritance
from judge_modules.graph.languages import GRAMMARS
from judge_modules.graph.linking import Linker
from judge_modules.graph.outline import Outline
from judge_modules.graph.plain import plain_format, plain_outline
from judge_modules.graph.projects import MANIFESTS, Projects
from judge_modules.graph.reach import find_reach
from judge_modules.graph.records import freeze

MAX_BYTES = 4_000_000
"""A larger file gets a plain entry. For a notebook it is the code that counts, not the outputs."""

_MINIFIED_LINE = 500
_NOTEBOOK_MAGIC = re.compile(r"^([ \t]*)(?:(%time(?:it)? )(?!-)|[%!][%\w./].*)", re.MULTILINE)


@dataclass(frozen=True)
class PlainTree:
    """Lists the files and opens none, to measure what parsing is worth."""

    repeatable: ClassVar[bool] = True

    def build(self, workspace: Workspace) -> Graph:
        """A plain entry for each file."""
        return Graph(
            files={
                path: SourceFile(path=path, empty=not size, test=is_test(path))
                for path, size in workspace.files.items()
            }
        )


@dataclass(frozen=True)
class SyntaxGraph:
    """Parses Python, JavaScript, TypeScript, Go, Rust and Java, and scans other code's comments.

    Reach is worked out from names and imports, without types. Where a name could mean several
    things all of them are reached, so code is only called dead when nothing could refer to it.
    """

    repeatable: ClassVar[bool] = True

    def build(self, workspace: Workspace) -> Graph:
        """The symbols, imports, comments and reach of each file."""
        with collector_paused():
            return _graph(workspace)


def _graph(workspace: Workspace) -> Graph:
    outlines = [_outline(workspace, path) for path in workspace.files]
    manifests = [path for path in workspace.files if path.rpartition("/")[2] in MANIFESTS]
    projects = Projects(manifests, {path: _text(workspace, path) or "" for path in manifests})
    linker = Linker(outlines, projects)
    for outline in outlines:
        linker.link(outline)
    settle_inheritance(outlines)
    entries = find_entries(outlines, projects, linker)
    reached = find_reach(outlines, entries, linker)
    started = {*entries.run, *entries.served}
    started.update(o for o in outlines if o.family == "page" and o.program)
    return Graph(files={o.path: freeze(o, reached, entry=o in started) for o in outlines})


def _outline(workspace: Workspace, path: str) -> Outline:
    outline = _read(workspace, path) or Outline(path, empty=not workspace.files[path])
    outline.test = is_test(path)
    return outline


def _read(workspace: Workspace, path: str) -> Outline | None:
    if path.endswith(".ipynb"):
        return _notebook(workspace, path)
    language = language_by_name(path) or ""
    if language in GRAMMARS:
        text = _text(workspace, path)
        if text is None or _is_minified(path, text):
            return None
        return GRAMMARS[language].outline(path, language, text)
    form = plain_format(path, language)
    text = _text(workspace, path) if form else None
    return plain_outline(path, form, text) if form and text is not None else None


def _text(workspace: Workspace, path: str) -> str | None:
    if workspace.files[path] > MAX_BYTES:
        return None
    try:
        document = workspace.document(path)
    except OSError:
        return None
    # Extracted or partial text would give wrong positions, or hide references.
    whole = document.kind != "binary" and document.complete
    return document.source_code() if whole else None


def _notebook(workspace: Workspace, path: str) -> Outline | None:
    try:
        document = workspace.document(path)
    except OSError:
        return None
    text = document.source_code()
    if document.language != "python" or not document.sections or len(text) > MAX_BYTES:
        return None
    # A magic becomes a statement of the same length, so that columns stay true.
    text = _NOTEBOOK_MAGIC.sub(lambda found: f"{found[1]}0;".ljust(len(found[0])), text)
    return GRAMMARS["python"].outline(path, "python", text)


def _is_minified(path: str, text: str) -> bool:
    if not path.endswith(("js", ".ts")):
        return False
    dense = len(text) > 5_000 and len(text) > _MINIFIED_LINE * (text.count("\n") + 1)
    return ".min." in path or dense
