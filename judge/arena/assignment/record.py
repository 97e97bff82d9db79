"""The record of draws: a line for each, only ever added to, with pseudonyms for its ids."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

from judge.arena.assignment.drawing import Assignment
from judge.arena.privacy.pseudonyms import KEY, Key, load_key
from judge.errors import InputError

FORMAT = 1
_START = re.compile(rb'\W{0,9}\{"format": ?(\d{1,9}), ?"key": ?"([0-9a-f]+)"')
START_BYTES = 80


def append(file: Path, drawn: Assignment, conversation: str | None, user: str | None) -> None:
    """Add a line in one write, so that many processes can share the file."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a+b", buffering=0) as record:
            record.seek(0)
            start = record.read(START_BYTES)
            line = _line(key_of(file, start), drawn, conversation, user)
            if start:
                record.seek(-1, os.SEEK_END)
                # A full disk may have cut the last line short.
                line = line if record.read(1) == b"\n" else b"\n" + line
            if record.write(line) != len(line):
                raise InputError(f"{file}: the draw was not recorded; check the disk's free space")
    except OSError as error:
        raise InputError(f"{file}: the draw cannot be recorded ({error.strerror})") from None


def key_of(file: Path, start: bytes) -> Key:
    """The key, if a file that begins so is a record of ours that was written with it."""
    if not start:
        return load_key()
    if not (found := _START.match(start)):
        raise InputError(f"{file}: this is not a record that `judge arena assign` made")
    if (format := int(found[1])) != FORMAT:
        raise InputError(
            f"{file}: its format is {format}, and this release reads format {FORMAT}; upgrade judge"
        )
    key = load_key(needed_by=file)
    if key.fingerprint != found[2].decode():
        raise InputError(
            f"{file}: it was written with another key than the one in {key.origin}; "
            f"give the servers and the store the same {KEY}"
        )
    return key


def _line(key: Key, drawn: Assignment, conversation: str | None, user: str | None) -> bytes:
    line = {
        "format": FORMAT,
        "key": key.fingerprint,
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "conversation": key.conversation(conversation) if conversation else None,
        "user": key.pseudonym(user) if user else None,
    }
    return json.dumps(line | drawn._asdict()).encode() + b"\n"
