"""Fill a store: enrol the entries, keep each verdict as it is made, and finish each entry."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.fingerprints import digest
from judge.masking import mask, mask_json
from judge.models.chat import Reply
from judge.result import Result
from judge.saved import RESULT, TRACES
from judge.store.copies import remove_copy, save_copy
from judge.store.database import FILE, Database, StoreError
from judge.store.entry import Provenance
from judge.store.names import Names
from judge.store.parts import Part, as_bytes, packed, put, record_in
from judge.store.reading import Filed, StoredResults
from judge.task import Task
from judge.text import printable


class Listed(NamedTuple):
    """An entry to enrol. `identity` has a stable `repr`, by which a later listing finds it."""

    identity: object
    task: str | None
    agent: str | None


class Enrolled(NamedTuple):
    """An entry in a store."""

    id: str
    name: str


def key_of(provenance: Provenance) -> str:
    """What verdicts on the very same inputs have in common."""
    hashes, modules = sorted(provenance.hashes.items()), sorted(provenance.modules.items())
    return digest(provenance.model, modules, hashes)[:24]


class Store(StoredResults):
    """The store in a folder, which is made if need be. Raises `StoreError`."""

    def __init__(self, folder: Path) -> None:
        if os.path.isfile(folder):
            raise StoreError(f"{folder}: this is a file; name a folder for the store")
        super().__init__(Database(folder / FILE, writable=True))

    def enrol(self, source: Path, listing: Sequence[Listed]) -> list[Enrolled]:
        """Make these the entries that come from `source`, in order.

        Those that it no longer lists leave the results, as do those of a source that is gone.
        Their verdicts stay.
        """
        self._database.check()
        ids, origin = ids_of(listing), self.relative(source)
        with self._database.transaction() as db:
            for (other,) in self._database.rows("SELECT DISTINCT source FROM listings"):
                if other == origin or not os.path.exists(self.folder / other):
                    db.execute("DELETE FROM listings WHERE source = ?", (other,))
            rows = ((origin, place, id) for place, id in enumerate(ids, 1))
            db.executemany("INSERT INTO listings VALUES (?, ?, ?)", rows)
            unlisted = "FROM entries WHERE id NOT IN (SELECT entry FROM listings)"
            for (name,) in self._database.rows(f"SELECT name {unlisted}"):
                remove_copy(self.folder_of(name))
            db.execute(f"DELETE {unlisted}")
            return self._named(ids, listing)

    def relative(self, path: Path) -> str:
        """A path as the store knows it, which stays the same when both are moved together."""
        real = os.path.realpath(path)
        same_drive = os.path.splitdrive(real)[0] == self.folder.resolve().drive
        return printable(os.path.relpath(real, self.folder.resolve()) if same_drive else real)

    def known(self, entry: Enrolled, provenance: Provenance) -> Filed | None:
        """The entry's verdict on these inputs, unless it was an error.

        Failing that it inherits one from an entry that has left, such as itself before a move.
        """
        query = """SELECT entry, part FROM verdicts WHERE key = ?1 AND verdict != 'error'
            AND (entry = ?2 OR entry NOT IN (SELECT id FROM entries))
            ORDER BY entry != ?2 LIMIT 1"""
        for owner, part in self._database.rows(query, key := key_of(provenance), entry.id):
            if owner != entry.id:
                self._inherit(entry, key, owner)
            return self._sound(Filed, part)
        return None

    def keep(self, entry: Enrolled, filed: Filed, attached: Iterable[bytes] = ()) -> None:
        """Keep a verdict, with the pictures and traces that it names."""
        result, provenance = filed.result, filed.dossier.provenance
        *shared, part = _parts(filed)
        shared += map(Part.of, attached)
        key = key_of(provenance)
        about = (provenance.model, json.dumps(provenance.modules), json.dumps(provenance.hashes))
        row = (key, entry.id, printable(result.id), result.verdict, *about, part.hash)
        with self._database.transaction() as db:
            put(db, *shared, part)
            db.execute("REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            if result.verdict != "error":
                self.drop_replies(entry, key)

    def finish(
        self,
        entry: Enrolled,
        task: Task,
        result: Result,
        behind: Mapping[str, Provenance],
        inputs: str | None = None,
    ) -> None:
        """Give an entry its result. `behind` leads from a requirement's id to its kept verdict.

        `inputs` is a hash of all that the result depends on.
        """
        part = Part.of(as_bytes(mask_json(task.model_dump(mode="json"))))
        moved = result.model_copy(update={"traces": result.traces and TRACES})
        content = as_bytes(moved.model_dump(mode="json"))
        keys = json.dumps({id: key_of(provenance) for id, provenance in behind.items()})
        update = """UPDATE entries SET problem = NULL, inputs = ?, task_part = ?, verdict_keys = ?,
            result = ? WHERE id = ?"""
        save_copy(self.folder_of(entry.name), content)
        with self._database.transaction() as db:
            put(db, part)
            db.execute(update, (inputs, part.hash, keys, packed(content), entry.id))

    def withdraw(self, entry: Enrolled, problem: str | None = None) -> None:
        """Leave an entry with no result, because of a problem or until it is judged again."""
        update = """UPDATE entries SET problem = ?, inputs = NULL, task_part = NULL,
            verdict_keys = NULL, result = NULL WHERE id = ?"""
        self._database.rows(update, problem and _shown(problem), entry.id)
        remove_copy(self.folder_of(entry.name))

    def inputs(self, entry: Enrolled) -> str | None:
        """The `inputs` with which an entry was finished, if it has a result."""
        found: str | None = self._first("SELECT inputs FROM entries WHERE id = ?", entry.id)
        return found

    def is_whole(self, entry: Enrolled) -> bool:
        """Whether an entry's result can be read, and is still there as a file too."""
        held = self.entry(entry.id)
        return bool(held and held.result) and os.path.isfile(self.folder_of(entry.name) / RESULT)

    def replies(self, entry: Enrolled, key: str) -> dict[str, Reply]:
        """The replies that were paid for on the way to a verdict that is not yet made."""
        query = "SELECT request, reply FROM replies WHERE entry = ? AND key = ?"
        rows = self._database.rows(query, entry.id, key)
        return {request: record_in(self._database, Reply, reply) for request, reply in rows}

    def keep_reply(self, entry: Enrolled, key: str, request: str, reply: Reply) -> None:
        """Keep a reply until its verdict is made."""
        held = packed(as_bytes(reply.model_dump(mode="json")))
        self._database.rows(
            "REPLACE INTO replies VALUES (?, ?, ?, ?)", entry.id, key, request, held
        )

    def drop_replies(self, entry: Enrolled, key: str) -> None:
        """Forget those replies, so that their requests are made again."""
        self._database.rows("DELETE FROM replies WHERE entry = ? AND key = ?", entry.id, key)

    def _inherit(self, entry: Enrolled, key: str, owner: str) -> None:
        copy = """REPLACE INTO verdicts SELECT key, ?, requirement, verdict, model, modules,
            hashes, part FROM verdicts WHERE key = ? AND entry = ?"""
        self._database.rows(copy, entry.id, key, owner)

    def _named(self, ids: list[str], listing: Sequence[Listed]) -> list[Enrolled]:
        known = dict(self._database.rows("SELECT id, name FROM entries"))
        names = Names(known.values())
        for id, listed in zip(ids, listing, strict=True):
            if id not in known:
                task, agent = (text and _shown(text) for text in (listed.task, listed.agent))
                known[id] = names.new(task, agent)
                insert = "INSERT INTO entries (id, name, task, agent) VALUES (?, ?, ?, ?)"
                self._database.rows(insert, id, known[id], task, agent)
        return [Enrolled(id, known[id]) for id in ids]


def ids_of(listing: Sequence[Listed]) -> list[str]:
    """A line that is repeated is an entry each time."""
    seen: dict[str, int] = {}
    ids = []
    for listed in listing:
        alike = digest(*listed)
        seen[alike] = seen.get(alike, 0) + 1
        ids.append(digest(alike, seen[alike])[:16])
    return ids


def _parts(filed: Filed) -> list[Part]:
    """The instructions and schemas that many verdicts' prompts share, and then all the rest."""
    document = filed.model_dump(mode="json")
    document["dossier"]["case"] = mask_json(document["dossier"]["case"])
    for call in document["dossier"]["calls"]:
        call["reply"] = mask_json(call["reply"])
    bodies = [call.body for call in filed.dossier.calls]
    usual = [message for body in bodies for message in body["messages"][:-1]]
    usual += [body.get("response_format") for body in bodies]
    base = b"".join(dict.fromkeys(map(as_bytes, usual)))
    return [*([Part.of(base)] if base else []), Part.of(as_bytes(document), base)]


def _shown(text: str) -> str:
    return printable(mask(text))
