"""Show evidence to a model, and turn what the model cites back into evidence."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from pydantic import BaseModel

from judge.case import Ruling
from judge.context import Context
from judge.documents import pictures
from judge.evidence import Evidence
from judge.fitting import Portion
from judge.injection import addresses_judge
from judge.masking import mask
from judge.verification import verified

MAX_PICTURES = 4
UNSEEN = "The model could not be shown the pictures."
TASK_CHARS = 4_000
_MOST_SCREENSHOTS = 3
_LISTING_CHARS = 2_400
_WITHHELD = "[a line addressed to the grader is withheld]"
_LINE_LABEL = re.compile(r"^\s*\d*\|", re.MULTILINE)
_STEP_KINDS = {"action": "the agent ran", "output": "output", "message": "a message"}


class Citation(BaseModel):
    """A model's pointer into an exhibit."""

    exhibit: str
    line: int | None = None
    quote: str


class Exhibits:
    """Evidence under the labels E1, E2 and so on, with each file's excerpts joined in order."""

    def __init__(self, evidence: Iterable[Evidence], context: Context, sent: bool = True) -> None:
        """`sent`: whether pictures go along with the text."""
        self._context, self._sent = context, sent
        groups: dict[object, list[Evidence]] = {}
        for item in evidence:
            groups.setdefault(item.source if item.step is None else item, []).append(item)
        self._groups = {f"E{n}": group for n, group in enumerate(groups.values(), 1)}

    def text(self) -> str:
        """The exhibits as prompt text. Quoted lines have a margin, so none can pass for ours."""
        shown = (line for label in self._groups for line in self._show(label))
        return "\n".join(shown) or "Nothing was found."

    def as_inputs(self) -> dict[str, Any]:
        """The `exhibits` and `pictures` inputs of a model program."""
        import dspy

        labels, images = [], []
        for label, data in islice(self._pictures(), MAX_PICTURES if self._sent else 0):
            labels.append(label)
            images.append(dspy.Image(data_url(data)))
        captions = f"\nThe pictures are, in order, from: {', '.join(labels)}" if labels else ""
        return {"exhibits": self.text() + captions, "pictures": images}

    def resolve(self, citations: Iterable[Citation]) -> tuple[Evidence, ...]:
        """Evidence for each citation whose quote occurs in the exhibit that it names."""
        found = (self._resolve(citation) for citation in citations)
        return verified((item for item in found if item), self._context)

    def limit(self, ruling: Ruling, blind: bool) -> Ruling:
        """A ruling may not rest on a picture that the model never saw."""
        labels = [label for label, _ in self._pictures()] if blind or not self._sent else []
        if not labels:
            return ruling
        unseen = {self._groups[label][0].source for label in labels}
        on_them = [item.kind == "file" and item.source in unseen for item in ruling.evidence]
        missed = ruling.absent and any(map(self._context.workspace.is_file, unseen))
        if missed or (all(on_them) if ruling.verdict == "pass" else any(on_them)):
            ruling = ruling.withheld("it rests on a picture")
        return ruling.model_copy(update={"reason": f"{ruling.reason} {UNSEEN}"})

    def _pictures(self) -> Iterator[tuple[str, bytes]]:
        yield from self._screenshots()
        workspace = self._context.workspace
        for label, group in self._groups.items():
            path = group[0].source
            if any(item.kind == "file" for item in group) and workspace.is_file(path):
                for data in pictures(path, partial(workspace.open, path), MAX_PICTURES // 2):
                    yield label, data

    def _screenshots(self) -> Iterator[tuple[str, bytes]]:
        """The screens that were asked for or that broke, and the last."""
        traces = self._context.traces
        shots = {label: g[0] for label, g in self._groups.items() if g[0].screenshot}
        steps = {label: traces[item.source].steps[item.step or 0] for label, item in shots.items()}
        telling = [label for label, step in steps.items() if step.threw or step.move.do == "look"]
        chosen = {steps[label].screenshot: label for label in [*telling, *list(steps)[-1:]]}
        for name, label in list(chosen.items())[-_MOST_SCREENSHOTS:]:
            if data := traces.picture(name):
                yield label, data

    def _show(self, label: str) -> Iterator[str]:
        group = self._groups[label]
        head = group[0]
        if head.step is not None:
            yield f"{label}: {head.where}" + (
                "" if head.observed else f", {_STEP_KINDS[head.kind]}"
            )
            if head.note:
                yield f"note: {head.note}"
            yield from (f"|{_safe(line)}" for line in head.quote.split("\n"))
            return
        facts = "".join(f" ({_safe(item.quote)})" for item in group if item.lines is None)
        lines = _numbered(group)
        yield f"{label}: {head.source}{facts}{self._extent(head.source, lines)}"
        yield from (f"note: {note}" for note in dict.fromkeys(i.note for i in group if i.note))
        places = {item.lines[0]: item.place for item in group if item.lines and item.place}
        for number, line in lines.items():
            if number > 1 and number - 1 not in lines:
                yield "..."
            if number in places:
                yield f"({places[number]})"
            if line.strip():
                yield f"{number}|{_safe(line)}"

    def _extent(self, path: str, lines: dict[int, str]) -> str:
        if not lines:
            return ""
        total = len(self._context.workspace.document(path).lines)
        return ", whole" if len(lines) == total else f", part of {total} lines"

    def _resolve(self, citation: Citation) -> Evidence | None:
        group = self._groups.get(citation.exhibit.strip().upper())
        return cited(citation.quote, group or (), citation.line)


def cited(quote: str, shown: Sequence[Evidence], near: int | None = None) -> Evidence | None:
    """Where a model's quote stands in what it was shown, with or without the margin."""
    return _find(quote, near, shown) or _find(_LINE_LABEL.sub("", quote), near, shown)


def file_listing(context: Context, portion: Portion | None = None) -> str:
    """The workspace's files by folder, shallow folders first, cut to a length and saying so."""
    folders: dict[str, list[str]] = {}
    for path in context.workspace.files:
        folder, _, name = path.rpartition("/")
        folders.setdefault(folder, []).append(name)
    rows: list[str] = []
    room = portion.chars(_LISTING_CHARS) if portion else _LISTING_CHARS
    for folder in sorted(folders, key=lambda folder: (folder.count("/"), folder)):
        names = folders[folder]
        more = f" and {len(names) - 5} more" if len(names) > 30 else ""
        row = f"{folder or '.'}/: {', '.join(names[:5] if more else names)}{more}"
        if (room := room - len(row)) < 0:
            rows.append(f"and {len(folders) - len(rows)} more folders")
            break
        rows.append(_safe(row))
    return mask("\n".join(rows)) or "The workspace is empty."


def data_url(picture: bytes) -> str:
    """A PNG or a JPEG, as a prompt or a page holds it."""
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"


def harmless(text: str) -> str:
    """The text, less any line that addresses the grader."""
    return "\n".join(map(_safe, text.split("\n")))


def shortened(text: str, chars: int = TASK_CHARS) -> str:
    """The text, or its start and a mark."""
    return text if len(text) <= chars else f"{text[:chars]} [cut here]"


def _safe(line: str) -> str:
    return _WITHHELD if addresses_judge(line) else line


def _numbered(group: Sequence[Evidence]) -> dict[int, str]:
    lines: dict[int, str] = {}
    for item in group:
        if item.lines:
            for number, line in enumerate(item.quote.split("\n"), item.lines[0]):
                lines[number] = max(line, lines.get(number, ""), key=len)
    return dict(sorted(lines.items()))


def _find(quote: str, near: int | None, group: Sequence[Evidence]) -> Evidence | None:
    """Models copy white space and line numbers badly, so only the words must match."""
    if not quote.split():
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, quote.split())))
    found = [_matched(item, m) for item in group for m in pattern.finditer(item.quote)]
    return min(found, key=lambda e: abs((e.lines or (0,))[0] - (near or 0)), default=None)


def _matched(item: Evidence, match: re.Match[str]) -> Evidence:
    if item.lines is None:
        if item.observed:
            return item.model_copy(update={"quote": match[0], "note": None})
        return item.model_copy(update={"quote": item.quote if item.step is None else match[0]})
    first = item.lines[0] + item.quote.count("\n", 0, match.start())
    start = item.quote.rfind("\n", 0, match.start()) + 1
    indent = item.quote[start : match.start()]
    quote = (indent if indent.isspace() else "") + match[0]
    return Evidence(source=item.source, lines=(first, first + quote.count("\n")), quote=quote)
