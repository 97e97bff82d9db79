"""Find a conversation again by its trail, which only gets longer as its log grows.

No trail in a table begins with another, since the longer takes the shorter's place. So the one that
a new trail carries on, or is the start of, is its neighbour in the index.
"""

import hashlib
import sqlite3


def kin(db: sqlite3.Connection, trail: bytes) -> bytes | None:
    """The stored trail of the same conversation: equal to this one, shorter or longer."""
    return _neighbour(db, "origins", "trail", trail)


def bar(db: sqlite3.Connection, pseudonym: str) -> None:
    """Keep a user out, and also their conversations, which may come again with no user named."""
    db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", [_mark(pseudonym)])
    db.execute(
        "INSERT OR IGNORE INTO forgotten"
        " SELECT trail FROM origins JOIN conversations USING (number) WHERE user = ?",
        [pseudonym],
    )


def is_barred(db: sqlite3.Connection, trail: bytes, pseudonym: str | None) -> bool:
    """Whether this conversation, or its user, was forgotten."""
    marks = [trail, _mark(pseudonym)] if pseudonym else [trail]
    return any(_neighbour(db, "forgotten", "mark", mark) for mark in marks)


def _neighbour(db: sqlite3.Connection, table: str, column: str, trail: bytes) -> bytes | None:
    found: list[tuple[bytes | None]] = db.execute(
        f"SELECT min({column}) FROM {table} WHERE {column} >= ?1 UNION ALL "
        f"SELECT max({column}) FROM {table} WHERE {column} < ?1",
        [trail],
    ).fetchall()
    return next((t for (t,) in found if t and (t.startswith(trail) or trail.startswith(t))), None)


def _mark(pseudonym: str) -> bytes:
    return hashlib.sha256(pseudonym.encode()).digest()
