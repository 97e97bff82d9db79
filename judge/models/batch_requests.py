"""The files that runs write in a batch folder: what is still wanted, and what was of no use."""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from judge.atomic import replace_file
from judge.models.batch_replies import REQUESTS, Stamp, stamp
from judge.models.chat import Body
from judge.text import decode, split_lines

_log = logging.getLogger("judge")
_LONG = 200


class RequestList:
    """`requests.jsonl`, which other processes may be changing too. Hold `lock` to update it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / REQUESTS
        self.lock = FileLock(folder / ".lock", timeout=120)
        self.lines: dict[str, str] = {}
        """What was listed after the last update, by id."""
        self._stamp: Stamp | None = None

    @property
    def changed(self) -> bool:
        """Whether someone else has touched the file since the last update."""
        return stamp(self.path) != self._stamp

    def update(self, wanted: Mapping[str, Body], answered: Callable[[str], bool]) -> None:
        """Add requests, and take out those that are answered, whoever listed them."""
        # Not `changed`: a stamp can miss a write within one tick of the clock, and lose a request.
        before = self._read()
        lines = self.lines if before == _joined(self.lines) else self._by_id(before)
        lines = lines | {key: _line(key, body) for key, body in wanted.items() if key not in lines}
        lines = {key: lines[key] for key in sorted(lines) if not answered(key)}
        if (after := _joined(lines)) != before:
            replace_file(self.path, after)
        self.lines, self._stamp = lines, stamp(self.path)

    def append(self, key: str, body: Body) -> bool:
        """Add to a long list without writing it all again. False if it needs an `update`."""
        with self.lock:
            if len(self.lines) < _LONG or self.changed:
                return False
            with self.path.open("ab") as file:
                file.write(f"{(line := _line(key, body))}\n".encode())
            self.lines[key], self._stamp = line, stamp(self.path)
        return True

    def _read(self) -> str:
        with suppress(FileNotFoundError):
            data = self.path.read_bytes()
            # We write ASCII, and guessing the encoding of a long list for each request is slow.
            return data.decode() if data.isascii() and b"\0" not in data else decode(data) or ""
        return ""

    def _by_id(self, text: str) -> dict[str, str]:
        lines = {}
        for number, line in enumerate(split_lines(text), start=1):
            if key := _id_of(line):
                lines[key] = line.strip()
            elif line.strip():
                message = "%s:%d: dropped a damaged request; its run will list it again"
                _log.warning(message, self.path, number)
        return lines


class Rejections:
    """Marks on replies that looked whole but were of no use, so that every run asks again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / ".rejected"

    def __contains__(self, mark: str) -> bool:
        return (self._folder / mark).exists()

    def set(self, mark: str, *, rejected: bool) -> None:
        """Make or remove a mark, which is an empty file."""
        if rejected:
            self._folder.mkdir(exist_ok=True)
            (self._folder / mark).touch()
        else:
            (self._folder / mark).unlink(missing_ok=True)


def _joined(lines: Mapping[str, str]) -> str:
    return "\n".join([*lines.values(), ""])


def _line(custom_id: str, body: Body) -> str:
    request = {"custom_id": custom_id, "method": "POST", "url": "/v1/chat/completions"}
    return json.dumps({**request, "body": body})


def _id_of(line: str) -> str | None:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(line)["custom_id"])
    return None
