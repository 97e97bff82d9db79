"""A workspace as one text, in an order that leaves the least needed files to be cut."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from judge.documents import kind_by_name, language_by_name
from judge.evidence import CHARS_PER_TOKEN
from judge.masking import mask
from judge.task import Task
from judge.terms import terms
from judge.text import counted
from judge.workspace import Workspace

CUT = "is cut at the limit on source"
_NOT_OWN = "is built or borrowed"
_GENERATED = re.compile(r"(\.lockb?|-lock\.\w+|go\.sum|\.(min|bundle)\.(js|css)|\.map|_pb2\.py)$")
_BORROWED = re.compile(r"(^|/)((?:vendor|third[_-]party|dist|build|coverage|components/ui)/)")
_TEST = re.compile(r"(^|/)(tests?/|__tests__/|test_)|[._](test|spec)\.\w+$")
_MAX_FILE_BYTES = 4 * 2**20
_MAX_TOTAL_BYTES = 32 * 2**20
_DATA_CHARS = 4_000
_MINIFIED_LINE = 1_000
_LEAST_PART = 1_000
_ACCOUNT_CHARS = 6_000


@dataclass(frozen=True)
class Source:
    """What the model reads, and each file that is not wholly in it, with the reason."""

    text: str
    left_out: dict[str, str]

    def account(self) -> str | None:
        """`left_out` for the model, with what the limit cut first."""
        paths = sorted(self.left_out, key=lambda path: _urgency(self.left_out[path]))
        lines, room = [], _ACCOUNT_CHARS
        for path in paths:
            lines.append(f"{path} {self.left_out[path]}")
            if (room := room - len(lines[-1])) < 0 and len(lines) < len(paths):
                lines.append(f"and {counted(len(paths) - len(lines), 'more file')}")
                break
        return mask("\n".join(lines)) or None


def concatenate(workspace: Workspace, task: Task, tokens: int) -> Source:
    """About `tokens` of masked text: the agent's own code first, most to the point first."""
    left_out = workspace.skipped | workspace.unlisted
    texts = _read(workspace, _own(workspace, task, left_out), left_out)
    shown, room = [], tokens * CHARS_PER_TOKEN
    for path in _in_order(texts, task):
        heading, text = f"=== {mask(path)} ===\n", texts[path]
        fits = room - len(heading)
        if len(text) > fits:
            left_out[path] = CUT + (", after its start" if fits >= _LEAST_PART else "")
            if fits < _LEAST_PART:
                continue
            text = _start(text, fits)
        shown.append(heading + text)
        room -= len(shown[-1])
    return Source("\n".join(shown), dict(sorted(left_out.items())))


def _own(workspace: Workspace, task: Task, left_out: dict[str, str]) -> list[str]:
    """Built or copied files are the work only if the task names them, or there is no other code."""
    wording = _wording(task)
    borrowed = {p for p in workspace.files if (at := _BORROWED.search(p)) and at[2] not in wording}
    own = [path for path in workspace.files if path not in borrowed]
    if not any(_rank(path) == 0 for path in own):
        return list(workspace.files)
    left_out |= dict.fromkeys(borrowed, _NOT_OWN)
    return own


def _read(workspace: Workspace, paths: list[str], left_out: dict[str, str]) -> dict[str, str]:
    texts, room = {}, _MAX_TOTAL_BYTES
    for path in sorted(paths, key=_rank):
        size = workspace.files[path]
        if _GENERATED.search(path):
            left_out[path] = "is generated"
        elif size > min(room, _MAX_FILE_BYTES):
            left_out[path] = f"is too large ({size:,} bytes)"
        elif (text := _text(workspace, path, left_out)) is not None:
            texts[path] = text
            room -= size
    return texts


def _text(workspace: Workspace, path: str, left_out: dict[str, str]) -> str | None:
    try:
        document = workspace.document(path)
    except OSError as error:
        left_out[path] = f"cannot be read ({error.strerror})"
        return None
    text = "\n".join(document.lines)
    minified = document.kind == "code" and len(text) > _MINIFIED_LINE * (len(document.lines) + 4)
    if minified:
        left_out[path] = "is minified"
    elif document.kind not in ("code", "prose", "data"):
        left_out[path] = f"is not text ({workspace.describe(path)})"
    elif document.kind == "data" and len(text) > _DATA_CHARS:
        left_out[path] = "is data, of which the start is shown"
        return _start(mask(text), _DATA_CHARS)
    else:
        return mask(text)
    return None


def _start(text: str, chars: int) -> str:
    mark = "\n[cut here]"
    start = text[: chars - len(mark)]
    return (start.rpartition("\n")[0] or start) + mark


def _rank(path: str) -> int:
    is_logic = kind_by_name(path) == "code" and language_by_name(path) != "css"
    return 0 if is_logic and not _TEST.search(path) else 1


def _in_order(texts: Mapping[str, str], task: Task) -> list[str]:
    """Within a rank, by how many of the task's rarer words a file has for its size."""
    wanted = set(terms(_wording(task)))
    held = {path: sorted(wanted & set(terms(f"{path} {text}"))) for path, text in texts.items()}
    files_with = Counter(term for found in held.values() for term in found)

    def worth(path: str) -> float:
        rarity = sum(math.log(1 + len(texts) / files_with[term]) for term in held[path])
        return rarity / math.sqrt(len(texts[path]) + _LEAST_PART)

    return sorted(texts, key=lambda path: (_rank(path), -worth(path), path))


def _wording(task: Task) -> str:
    return " ".join([task.instruction, *(requirement.text for requirement in task.requirements)])


def _urgency(reason: str) -> int:
    return 0 if reason.startswith(CUT) else 2 if reason == _NOT_OWN else 1
