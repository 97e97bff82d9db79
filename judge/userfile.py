"""The one reader of a file that the user names. Whatever is wrong with it is an `InputError`."""

import json
import logging
import os
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from judge.errors import InputError
from judge.text import decode, printable

MAX_DEPTH = 100
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"

_log = logging.getLogger("judge")
_SPACE = re.compile(r"[\s\ufeff]*")
_JSON_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*+"?)(\s*+:)?|[\[\]{}]')
_PASTED = {
    r"^```": "remove the Markdown fence around the content",
    r"\u00a0": "the line holds a no-break space; type a plain one",
    r"[:=] ?[\u201c\u201d]": "the line holds curly quotes; type straight ones",
    r"^ *+/[/*]": "comments of this kind are not allowed",
}


@dataclass(frozen=True)
class UserFile:
    """A file's text, and the way to tell the user what is wrong with it."""

    path: Path
    text: str
    first_line: int = 1
    """The number of the text's first line, where it is only a part of the file."""

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, megabytes: int) -> Self:
        """Read a text file."""
        unread = cls(Path(path), "")
        text = decode(unread._bytes(megabytes))
        if text is None:
            raise unread.error("this is binary data, not text")
        if not text.strip():
            raise unread.error("the file is empty")
        return cls(unread.path, text)

    def error(self, cause: str, place: str | None = None) -> InputError:
        """An error to raise, which names the file, the place and the cause."""
        return InputError(self._message(cause, place))

    def syntax_error(self, cause: str, line: int, column: int | None = None) -> InputError:
        """A parser's complaint, with the likely reason where a paste has left its mark."""
        typed = "".join(self.text.split("\n", line)[line - 1 : line])
        hint = next((f" ({hint})" for mark, hint in _PASTED.items() if re.search(mark, typed)), "")
        place = f"line {line + self.first_line - 1}" + (f", column {column}" if column else "")
        return self.error(cause + hint, place)

    def warn(self, cause: str, place: str | None = None) -> None:
        """Tell the user of something that was passed over."""
        _log.warning("%s", self._message(cause, place))

    def json_values(self, *, as_typed: bool = False) -> list[tuple[int, Any]]:
        """The value of a JSON file, or the values of a JSON Lines file, each after its line number.

        `as_typed` is for files that people write: numbers stay text, so that 1.10 is not 1.1, and
        a repeated key is an error.
        """
        decoder = _AS_TYPED if as_typed else json.JSONDecoder()
        values: list[tuple[int, Any]] = []
        line, counted, end = 1, 0, 0
        while (start := _after_space(self.text, end)) < len(self.text):
            line, counted = line + self.text.count("\n", counted, start), start
            try:
                value, end = self._json_value(decoder, start, as_typed)
            except json.JSONDecodeError as fault:
                raise self._not_json(fault, line if values else None) from None
            values.append((line, value))
        return values

    def _message(self, cause: str, place: str | None) -> str:
        return printable(": ".join(filter(None, (str(self.path), place, cause))))

    def _bytes(self, megabytes: int) -> bytes:
        try:
            status = self.path.stat()
            if stat.S_ISDIR(status.st_mode):
                raise self.error("this is a folder; name a file")
            # Opening a pipe waits for a writer, perhaps for ever.
            if not stat.S_ISREG(status.st_mode):
                raise self.error("this is a pipe or a device; save its content to a file")
            if status.st_size > megabytes * 1_000_000:
                raise self.error(f"the file is larger than the limit of {megabytes} MB")
            return self.path.read_bytes()
        except FileNotFoundError:
            raise self.error("no such file") from None
        except (OSError, ValueError) as fault:
            raise self.error(f"cannot be read: {getattr(fault, 'strerror', fault)}") from None

    def _json_value(self, decoder: json.JSONDecoder, start: int, as_typed: bool) -> tuple[Any, int]:
        try:
            value, end = decoder.raw_decode(self.text, start)
        except (RecursionError, _RepeatedKey):
            raise self._misshapen(start, as_typed) from None
        except json.JSONDecodeError:
            raise
        except ValueError:
            raise self.error("a number has too many digits", self._line(start)) from None
        if too_deep(value):
            raise self._misshapen(start, as_typed)
        return value, end

    def _not_json(self, fault: json.JSONDecodeError, line: int | None) -> InputError:
        """`line` is where the broken value starts, if whole values came before it."""
        ends_soon = not self.text[fault.pos :].strip() or fault.msg.startswith("Unterminated")
        cause = "the file ends too soon" if ends_soon else fault.msg.removesuffix(" at")
        closes = self.text.startswith(("]", "}"), fault.pos)
        if closes and self.text[: fault.pos].rstrip().endswith(","):
            cause = "a comma comes before the closing bracket"
        place = (line, None) if line else (fault.lineno, fault.colno)
        return self.syntax_error(f"not valid JSON: {cause}", *place)

    def _misshapen(self, start: int, as_typed: bool) -> InputError:
        """Find the line of a fault that the JSON parser reports without one."""
        for position, cause in _shape_faults(self.text, start):
            if as_typed or cause == TOO_DEEP:
                return self.error(cause, self._line(position))
        return self.error(TOO_DEEP, self._line(start))

    def _line(self, position: int) -> str:
        number = self.text.count("\n", 0, position) + self.first_line
        return f"line {number}"


def too_deep(value: object) -> bool:
    """Whether parsed data nests beyond `MAX_DEPTH`, so that walking it could exhaust the stack."""
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = [item for item in level if isinstance(item, (dict, list))]
        if not nests:
            return False
        level = [v for nest in nests for v in (nest.values() if isinstance(nest, dict) else nest)]
    return True


class _RepeatedKey(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(table := dict(pairs)) < len(pairs):
        raise _RepeatedKey
    return table


_AS_TYPED = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_float=str, parse_int=str, parse_constant=str
)


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _shape_faults(text: str, start: int) -> Iterator[tuple[int, str]]:
    open_keys: list[set[str]] = []
    for token in _JSON_TOKEN.finditer(text, start):
        if token[0] in ("{", "["):
            open_keys.append(set())
            if len(open_keys) > MAX_DEPTH:
                yield token.start(), TOO_DEEP
        elif token[0] in ("}", "]"):
            del open_keys[-1:]
        elif token[2] and open_keys:
            if token[1] in open_keys[-1]:
                yield token.start(), f"the key {token[1][:60]} is repeated"
            open_keys[-1].add(token[1])
