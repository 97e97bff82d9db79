"""Bulky things, compressed and kept once each under their hash."""

import hashlib
import json
import os
import sqlite3
from typing import NamedTuple, TypeVar

import orjson
import zstandard

from judge.masking import MASK
from judge.record import Record
from judge.store.database import Database

R = TypeVar("R", bound=Record)
_KEY_VARIABLES = ("JUDGE_API_KEY", "OPENAI_API_KEY", "AZURE_OPENAI_API_KEY")


class Part(NamedTuple):
    """A row of `parts`. `data` leaves out what it has in common with the part named `base`."""

    hash: str
    base: str | None
    data: bytes

    @classmethod
    def of(cls, content: bytes, base: bytes = b"") -> "Part":
        """The part that holds `content`."""
        return cls(hash_of(content), hash_of(base) if base else None, packed(content, base))


def hash_of(content: bytes) -> str:
    """The name of the part that holds this."""
    return hashlib.sha256(content).hexdigest()[:20]


def packed(content: bytes, base: bytes = b"") -> bytes:
    """Compressed, with a checksum."""
    return zstandard.ZstdCompressor(dict_data=_shared(base), write_checksum=True).compress(content)


def put(db: sqlite3.Connection, *parts: Part) -> None:
    """Keep the parts that are not there yet, or are damaged."""
    insert = """INSERT INTO parts VALUES (?1, ?2, ?3)
        ON CONFLICT (hash) DO UPDATE SET base = ?2, data = ?3 WHERE data IS NOT ?3"""
    db.executemany(insert, parts)


def content_of(database: Database, name: str) -> bytes | None:
    """What a part holds, if it is there."""
    for base, data in database.rows("SELECT base, data FROM parts WHERE hash = ?", name):
        return _unpacked(database, data, (base and content_of(database, base)) or b"")
    return None


def record_in(database: Database, kind: type[R], held: str | bytes) -> R:
    """The record in a part, given its name, or in bytes that were `packed`."""
    content = content_of(database, held) if isinstance(held, str) else _unpacked(database, held)
    try:
        return kind.model_validate_json(content or b"")
    except ValueError:
        raise database.damaged(f"a {kind.__name__.lower()} cannot be read") from None


def as_bytes(value: object) -> bytes:
    """JSON without the judge's own keys, which have no shape that masking could rely on."""
    try:
        content = orjson.dumps(value)
    except orjson.JSONEncodeError:
        # Half of a surrogate pair, as in a file's name, has no UTF-8.
        content = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    for key in (os.environ.get(name, "").strip() for name in _KEY_VARIABLES):
        # A local server's stand-in key may be an ordinary word.
        if len(key) >= 8 and not key.isalpha() and not key.isdigit():
            content = content.replace(orjson.dumps(key)[1:-1], MASK.encode())
    return content


def _unpacked(database: Database, data: bytes, base: bytes = b"") -> bytes:
    try:
        return zstandard.ZstdDecompressor(dict_data=_shared(base)).decompress(data)
    except (zstandard.ZstdError, TypeError, MemoryError):
        raise database.damaged("a record fails its checksum") from None


def _shared(base: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT) if base else None
