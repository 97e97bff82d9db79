"""Read the OpenAI Batch output lines in a folder."""

import json
import logging
from pathlib import Path
from typing import Any

from judge.models.chat import NoMessage, Reply
from judge.models.completion import complaint, excerpt, read_completion
from judge.once import Once
from judge.text import decode, split_lines

REQUESTS = "requests.jsonl"

Outcome = Reply | str
"""A reply, or the message that says why a line holds none."""
Stamp = tuple[int, int, int]

_HIGH_BYTES = bytes(range(128, 256))
_log = logging.getLogger("judge")


def stamp(path: Path) -> Stamp | None:
    """Changes when a file does, and sorts by time. None if there is no such file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def request_files(folder: Path) -> list[Path]:
    """The lists that wait in a batch folder. Where several models are asked, each has its own."""
    files = (folder / REQUESTS, *sorted(folder.glob(f"@*/{REQUESTS}")))
    return [file for file in files if (found := stamp(file)) and found[1]] or [files[0]]


def where_to_reply(folder: Path) -> str:
    """The end of a sentence that begins "... wait for replies to"."""
    files = request_files(folder)
    names = " and ".join(map(str, files))
    place = "replies.jsonl beside each" if files[1:] else files[0].with_name("replies.jsonl")
    return f"the requests in {names}. Save them as {place} and run this again."


class ReplyFiles:
    """Every reply in a batch folder. A file is parsed again only when it has changed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: dict[Path, Stamp] = {}
        self._outcomes: dict[Path, dict[str, list[Outcome]]] = {}
        self._warned = Once()

    def refresh(self) -> bool:
        """Catch up with the folder, and say whether anything changed."""
        paths = filter(_holds_replies, self._folder.iterdir())
        stamps = {path: found for path in paths if (found := stamp(path))}
        if stamps == self._stamps:
            return False
        self._outcomes = {
            path: self._outcomes[path]
            if self._stamps.get(path) == stamps[path]
            else self._read(path)
            for path in sorted(stamps, key=lambda path: (stamps[path][0], path.name))
        }
        self._stamps = stamps
        return True

    def outcomes(self, custom_id: str) -> list[Outcome]:
        """What came back for one request, oldest first."""
        return [outcome for file in self._outcomes.values() for outcome in file.get(custom_id, ())]

    def _read(self, path: Path) -> dict[str, list[Outcome]]:
        outcomes: dict[str, list[Outcome]] = {}
        for number, line in enumerate(self._lines(path), start=1):
            where = f"{path}:{number}"
            try:
                if entry := _entry(line):
                    outcomes.setdefault(entry["custom_id"], []).append(_outcome(entry, where))
            except ValueError as error:
                self._warn(f"{where}: skipped a line that {error}; write one Batch reply a line")
        return outcomes

    def _lines(self, path: Path) -> list[str]:
        try:
            # Half a character at the end would make the whole file look like another encoding.
            text = decode(path.read_bytes().rstrip(_HIGH_BYTES))
        except OSError as error:
            self._warn(f"{path}: skipped, since it cannot be read ({error.strerror})")
            return []
        if text is None:
            self._warn(f"{path}: skipped, since it is not text; save the replies as UTF-8")
            return []
        # Joining files leaves their byte order marks at the starts of lines.
        lines = [line.lstrip("\ufeff").strip() for line in split_lines(text)]
        return lines[:-1] if lines and not text.endswith("\n") and _unfinished(lines[-1]) else lines

    def _warn(self, message: str) -> None:
        self._warned(message, lambda: _log.warning("%s", message))


def _holds_replies(path: Path) -> bool:
    named = path.suffix.lower() == ".jsonl" and path.name != REQUESTS
    return named and not path.name.startswith("._") and path.is_file()


def _unfinished(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return line.startswith(("{", "\ufffd"))
    return False


def _entry(line: str) -> dict[str, Any] | None:
    if not line:
        return None
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("is not JSON") from None
    if not isinstance(entry, dict) or not isinstance(entry.get("custom_id"), str):
        raise ValueError("has no custom_id")
    if entry.get("error") or isinstance(entry.get("response"), dict):
        return entry
    # People keep a copy of the requests that they submitted.
    if "method" in entry and "body" in entry:
        return None
    raise ValueError("has neither a response nor an error")


def _outcome(entry: dict[str, Any], where: str) -> Outcome:
    if entry.get("error"):
        return f"{where}: the request failed ({excerpt(complaint(entry))})"
    status, body = entry["response"].get("status_code", 200), entry["response"].get("body")
    if status not in (200, "200"):
        return f"{where}: the request failed ({excerpt(f'HTTP {status}: {complaint(body)}')})"
    try:
        return read_completion(body, where)
    except NoMessage as error:
        # Tokens that were charged for must reach the count, so they go on as an empty reply.
        return error.spent if error.spent.input_tokens is not None else str(error)
