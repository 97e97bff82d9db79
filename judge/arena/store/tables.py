"""The store's tables, and a conversation as rows of them."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

from pydantic import TypeAdapter

from judge.arena.conversation import Conversation, Turn
from judge.arena.signal import KINDS
from judge.store.database import Layout

COUNTS = ("turns", "commands", *KINDS)
TURNS = TypeAdapter(tuple[Turn, ...])

_OWNED = "number INTEGER PRIMARY KEY REFERENCES conversations ON DELETE CASCADE"
# What ranking reads stands in a narrow table of its own, so that it never pages through text.
_TABLES = f"""
CREATE TABLE conversations (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, model TEXT NOT NULL,
    category TEXT NOT NULL, user TEXT, propensity REAL, time REAL,
    {", ".join(f"{count} INTEGER NOT NULL" for count in COUNTS)}
);
CREATE TABLE records ({_OWNED}, record TEXT NOT NULL);
CREATE TABLE transcripts ({_OWNED}, turns BLOB NOT NULL);
CREATE TABLE origins ({_OWNED}, trail BLOB NOT NULL UNIQUE, origin TEXT NOT NULL);
CREATE TABLE files (path BLOB PRIMARY KEY, stamp BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE forgotten (mark BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
LAYOUT = Layout(
    b"JUDA",
    1,
    _TABLES,
    foreign="this is not a store that `judge arena ingest` made; name another file",
    empty="the store is empty; fill it with `judge arena ingest`",
    lock=".{}.lock",
)


def put(db: sqlite3.Connection, conversation: Conversation, turns: Sequence[Turn]) -> int:
    """Add a conversation, or replace the one with its id. Returns its number."""
    c, seen = conversation, Counter(signal.kind for signal in conversation.signals)
    (number,) = db.execute("SELECT max(number) FROM conversations WHERE id = ?", [c.id]).fetchone()
    row = (
        number, c.id, c.model, c.category, c.user, c.propensity, c.time and c.time.timestamp(),
        c.turns, c.commands, *(seen[kind] for kind in KINDS),
    )  # fmt: skip
    places = ",".join("?" * len(row))
    number = db.execute(f"REPLACE INTO conversations VALUES ({places})", row).lastrowid
    db.execute("INSERT INTO records VALUES (?, ?)", (number, c.model_dump_json()))
    if turns:
        db.execute("INSERT INTO transcripts VALUES (?, ?)", (number, TURNS.dump_json(tuple(turns))))
    return int(number or 0)
