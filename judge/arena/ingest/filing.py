"""Put conversations in the store, each in the place of its earlier self."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from judge.arena.conversation import Conversation, Turn
from judge.arena.ingest.facts import Facts
from judge.arena.ingest.identity import Identity
from judge.arena.store import ArenaStore, tables, trails
from judge.record import Record

Outcome = Literal["added", "updated", "unchanged", "forgotten"]


class Origin(Record):
    """How a stored conversation was made, by which a later ingest knows what is new."""

    source: str
    size: int
    content: str
    reading: str
    """A hash of the options for signals and categories."""
    beside: Facts
    """From a table or a draw. They and `defaults` hold until others are given."""
    defaults: Facts


class Earlier(NamedTuple):
    """A conversation that the store has already."""

    id: str
    trail: bytes
    origin: Origin

    def is_later_than(self, trail: bytes, size: int) -> bool:
        """Whether the log at hand is an old copy."""
        return (len(self.trail), self.origin.size) > (len(trail), size)


class Entry(NamedTuple):
    """All that is stored of one conversation."""

    trail: bytes
    origin: Origin
    conversation: Conversation
    turns: tuple[Turn, ...]


class Filing:
    """Counts what becomes of each conversation."""

    def __init__(self, store: ArenaStore) -> None:
        self._store = store
        self.outcomes: Counter[Outcome] = Counter()

    def earlier(self, identity: Identity) -> Earlier | None:
        """What the store has of this conversation."""
        with self._store.database.connection() as db:
            return self._earlier(db, identity.trail)

    def is_forgotten(self, identity: Identity, pseudonym: str | None) -> bool:
        """Whether it, or its user, was erased."""
        with self._store.database.connection() as db:
            return trails.is_barred(db, identity.trail, pseudonym)

    def erase(self, earlier: Earlier) -> None:
        """For a conversation that turns out to be a forgotten user's."""
        with self._store.database.transaction() as db:
            db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", [earlier.trail])
            db.execute("DELETE FROM conversations WHERE id = ?", [earlier.id])

    def commit(self, entries: Sequence[Entry]) -> None:
        """Store all of them or none."""
        if entries:
            with self._store.database.transaction() as db:
                self.outcomes.update([self._file(db, entry) for entry in entries])

    def _file(self, db: sqlite3.Connection, entry: Entry) -> Outcome:
        """Another process may have stored or erased it since it was looked for."""
        trail, origin, conversation, turns = entry
        if trails.is_barred(db, trail, conversation.user):
            return "forgotten"
        earlier = self._earlier(db, trail)
        if earlier and (
            earlier.is_later_than(trail, origin.size) or _is_stored(db, earlier, entry)
        ):
            return "unchanged"
        id = earlier.id if earlier and _is_named_alike(earlier, entry) else _free_id(db, entry)
        if earlier and id != earlier.id:
            db.execute("DELETE FROM conversations WHERE id = ?", [earlier.id])
        number = tables.put(db, conversation.model_copy(update={"id": id}), turns)
        db.execute(
            "INSERT INTO origins VALUES (?, ?, ?)", (number, trail, origin.model_dump_json())
        )
        return "updated" if earlier else "added"

    def _earlier(self, db: sqlite3.Connection, trail: bytes) -> Earlier | None:
        query = "SELECT id, origin FROM origins JOIN conversations USING (number) WHERE trail = ?"
        if (kin := trails.kin(db, trail)) and (row := db.execute(query, [kin]).fetchone()):
            with self._store.checked():
                return Earlier(row[0], kin, Origin.model_validate_json(row[1]))
        return None


def _is_stored(db: sqlite3.Connection, earlier: Earlier, entry: Entry) -> bool:
    query = "SELECT record FROM records JOIN conversations USING (number) WHERE id = ?"
    (record,) = db.execute(query, [earlier.id]).fetchone()
    same = entry.conversation.model_copy(update={"id": earlier.id}).model_dump_json() == record
    return (
        same and entry.origin.model_copy(update={"source": earlier.origin.source}) == earlier.origin
    )


def _is_named_alike(earlier: Earlier, entry: Entry) -> bool:
    """An id stays, unless a user who was named since stands in it."""
    return not entry.conversation.id or earlier.id.startswith(entry.conversation.id)


def _free_id(db: sqlite3.Connection, entry: Entry) -> str:
    """The log's own id, unless it has none or another conversation has taken it."""
    own, mark = entry.conversation.id, entry.origin.content
    if not own:
        return f"c-{mark[:16]}"
    taken = db.execute("SELECT 1 FROM conversations WHERE id = ?", [own]).fetchone()
    return f"{own}~{mark[:12]}" if taken else own
