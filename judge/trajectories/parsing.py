"""The JSON values in a log, however they are laid out, and whatever is wrong between them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from judge.errors import InputError
from judge.text import counted, decode
from judge.trajectories.lines import (
    MAX_RECORD_MB,
    TOO_LONG,
    Lines,
    Warn,
    has_wide_number,
    may_be_deep,
)
from judge.trajectories.salvage import DECODER, ends_too_soon, salvaged
from judge.trajectories.source import Source
from judge.userfile import TOO_DEEP, UserFile, too_deep

SALVAGED = "the log is cut off; the complete items before the cut were read"
_BLANK = re.compile(r"[\s\ufeff\x00\x1e]*+")
_NEXT_OBJECT = re.compile(r"\n(?=\{)")
_FIRST_READ = 16_000_000
_BANNER = 20_000


class NotJson(InputError):
    """The file does not even begin as JSON does."""


class Values:
    """One pass over a file. orjson reads the plain lines, and the standard library the rest."""

    def __init__(self, source: Source, lines: Lines, warn: Warn) -> None:
        self._source, self._lines, self._warn = source, lines, warn
        self._found = False
        self._damaged, self._first_damaged = 0, ""

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        """Each value, after the number of the line on which it starts."""
        lines = self._lines
        for line in lines:
            try:
                value = orjson.loads(line) if lines.usual else self._checked(line)
            except orjson.JSONDecodeError:
                value = None
            if type(value) is dict or type(value) is list:
                self._found = True
                yield lines.number, value
            elif not line.isspace():
                yield from self._unusual(line, lines.number)
        if self._damaged:
            skipped = f"not valid JSON; skipped {counted(self._damaged, 'damaged line')} in all"
            self._warn(skipped, self._first_damaged)

    def _checked(self, line: bytes) -> Any:
        value = None if has_wide_number(line) else orjson.loads(line)
        if may_be_deep(line) and too_deep(value):
            raise self._source.error(TOO_DEEP, f"line {self._lines.number}")
        return value

    def _unusual(self, line: bytes, number: int) -> Iterator[tuple[int, Any]]:
        """The values that start on this line, and on those that they reach into."""
        text, end = _text(line), 0
        while (start := _after_blank(text, end)) < len(text):
            number += text.count("\n", end, start)
            try:
                value, end = self._decoded(text, start, number)
            except json.JSONDecodeError as fault:
                if (early := ends_too_soon(fault)) and (more := self._more(text, start, number)):
                    text, end = text[start:] + more, 0
                    continue
                yield from self._recovered(text[start:], number, early)
                return
            self._found = True
            yield number, value
            number += text.count("\n", start, end)

    def _decoded(self, text: str, start: int, number: int) -> tuple[Any, int]:
        if text[start] not in "[{":
            raise json.JSONDecodeError("Expecting a record", "{", 0)
        try:
            value, end = DECODER.raw_decode(text, start)
        except RecursionError:
            raise self._source.error(TOO_DEEP, f"line {number}") from None
        if too_deep(value):
            raise self._source.error(TOO_DEEP, f"line {number}")
        return value, end

    def _more(self, text: str, start: int, number: int) -> str:
        """Each try parses the value from its start, so the text grows by a factor."""
        size, limit = len(text) - start, MAX_RECORD_MB * 1_000_000
        if size > limit:
            raise self._source.error(TOO_LONG, f"line {number}")
        wanted = max(3 * size, 0 if self._found or self._damaged else _FIRST_READ)
        return _text(self._lines.take(min(wanted, limit - size + 1)))

    def _recovered(self, text: str, number: int, early: bool) -> Iterator[tuple[int, Any]]:
        """Go on after text that starts with a broken value."""
        if not self._found and early:
            yield number, self._before_the_cut(text, number)
            return
        if not self._found and not self._damaged:
            text += _text(self._lines.take(_BANNER))
            if not _records_follow(text):
                raise self._refusal(text, number)
        resume = _NEXT_OBJECT.search(text)
        if early and not resume:
            self._warn("the log is cut off here; the lines before it were read", f"line {number}")
            return
        self._damaged += 1
        self._first_damaged = self._first_damaged or f"line {number}"
        self._lines.put_back(text[resume.end() :].encode() if resume else b"")

    def _before_the_cut(self, text: str, number: int) -> Any:
        if not (value := salvaged(text)):
            raise self._refusal(text, number)
        if too_deep(value):
            raise self._source.error(TOO_DEEP, f"line {number}")
        self._warn(SALVAGED, None)
        return value

    def _refusal(self, text: str, number: int) -> InputError:
        if text[0] not in "[{`":
            return NotJson(self._source.message("not JSON"))
        file = UserFile(Path(self._source.name), "\n" * (number - 1) + text)
        try:
            file.json_values()
        except InputError as error:
            return error
        return file.error("not valid JSON")


def _records_follow(text: str) -> bool:
    """Whether a broken start is a banner or half a line before JSON Lines, and not a document."""
    first, *others = text[: _BANNER * 50].split("\n", 20)[:20]
    whole = (line.startswith("{") and line.rstrip().endswith("}") for line in others)
    return first.strip() not in ("[", "{") and not first.rstrip().endswith(",") and any(whole)


def _after_blank(text: str, position: int) -> int:
    blank = _BLANK.match(text, position)
    return blank.end() if blank else position


def _text(data: bytes) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return decode(data) or data.decode(errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
