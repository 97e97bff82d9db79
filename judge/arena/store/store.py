"""Open a store, read from it, add to it, and take a user out of it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pydantic import ValidationError

from judge.arena.conversation import Conversation, Turn
from judge.arena.privacy.pseudonyms import KEY, PSEUDONYM, Key, load_key
from judge.arena.store import tables, trails
from judge.folders import Location
from judge.store.database import Database, StoreError

if TYPE_CHECKING:
    from judge.arena.observations import Observations

_BY_ID = "WHERE number = (SELECT number FROM conversations WHERE id = ?)"


class ArenaStore:
    """One store. Reading it needs no key. Raises `InputError`, which says what to do.

    Only with `writable` is a missing file made.
    """

    def __init__(self, path: Location, *, writable: bool = False) -> None:
        self.path = Path(path)
        if not os.path.isfile(path) and (os.path.exists(path) or not writable):
            cause = "this is not a file" if os.path.exists(path) else "no such file"
            raise StoreError(f"{path}: {cause}; `judge arena ingest --store FILE` makes a store")
        self.database = Database(self.path, writable=writable, layout=tables.LAYOUT)
        self.database.rows("PRAGMA foreign_keys = ON")
        self.database.rows("PRAGMA secure_delete = ON")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __len__(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM conversations")[0][0])

    def close(self) -> None:
        """Let go of the file."""
        self.database.close()

    def conversations(self) -> list[Conversation]:
        """All of them, in the order in which they first came, as `observations` has them."""
        rows = self.database.rows("SELECT record FROM records ORDER BY number")
        with self.checked():
            return [Conversation.model_validate_json(record) for (record,) in rows]

    def conversation(self, id: str) -> Conversation | None:
        """The one with this id, if there is one."""
        rows = self.database.rows(f"SELECT record FROM records {_BY_ID}", id)
        with self.checked():
            return Conversation.model_validate_json(rows[0][0]) if rows else None

    def turns(self, id: str) -> tuple[Turn, ...]:
        """What was said and done in a conversation."""
        rows = self.database.rows(f"SELECT turns FROM transcripts {_BY_ID}", id)
        with self.checked():
            return tables.TURNS.validate_json(rows[0][0]) if rows else ()

    def source(self, id: str) -> str | None:
        """The masked path of the log that a conversation came from."""
        query = f"SELECT json_extract(origin, '$.source') FROM origins {_BY_ID}"
        return next((source for (source,) in self.database.rows(query, id)), None)

    def observations(self) -> "Observations":
        """All conversations in columns."""
        from judge.arena.store.columns import observations

        with self.checked():
            return observations(self.database)

    def add(
        self, conversations: Iterable[Conversation | tuple[Conversation, Iterable[Turn]]]
    ) -> None:
        """Add many at once, each alone or with its turns. Nothing is masked here.

        One whose id is there already replaces it.
        """
        with self.database.transaction() as db:
            for given in conversations:
                conversation, turns = given if isinstance(given, tuple) else (given, ())
                tables.put(db, conversation, tuple(turns))

    def key(self) -> Key:
        """The key of the store's pseudonyms. The first that is used is the only one it takes."""
        query = "SELECT value FROM facts WHERE name = 'key'"
        key = load_key(needed_by=self.path if self.database.rows(query) else None)
        self.database.rows("INSERT OR IGNORE INTO facts VALUES ('key', ?)", key.fingerprint)
        if self.database.rows(query)[0][0] != key.fingerprint:
            raise StoreError(
                f"{self.path}: it was written with another key than the one in {key.origin}, so "
                f"its users cannot be recognised; set {KEY} to that key, or start a new store"
            )
        return key

    def pseudonym(self, user: str) -> str:
        """The name under which a user is kept. One that is given needs no key."""
        return user if PSEUDONYM.fullmatch(user) else self.key().pseudonym(user)

    def forget(self, user: str) -> int:
        """Erase a user's conversations, and keep them out from now on. Returns their number."""
        pseudonym = self.pseudonym(user)
        with self.database.transaction() as db:
            trails.bar(db, pseudonym)
            count = db.execute("DELETE FROM conversations WHERE user = ?", [pseudonym]).rowcount
        # Old copies of a row may lie in the unused part of a page, and in the write-ahead log.
        self.database.rows("VACUUM")
        if self.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            raise StoreError(
                f"{self.path}: the conversations are deleted, but their bytes stay in its journal "
                "while another program reads it; close that, and run this again"
            )
        return count

    @contextmanager
    def checked(self) -> Iterator[None]:
        """A stored record that does not parse is damage."""
        try:
            yield
        except ValidationError:
            raise self.database.damaged("a record is not as it was written") from None
