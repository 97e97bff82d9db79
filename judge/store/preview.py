"""A store as a dry run sees it: what it holds can be read, and whatever is written is dropped."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from judge.store.database import FILE, Database
from judge.store.reading import StoredResults
from judge.store.writing import Enrolled, Listed, Store, ids_of


class Preview(Store):
    """The store in a folder, or an empty one if there is none. Raises `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self._blank = None if os.path.exists(folder / FILE) else tempfile.TemporaryDirectory()
        if self._blank:
            Store(Path(self._blank.name)).close()
        home = Path(self._blank.name) if self._blank else folder
        StoredResults.__init__(self, Database(home / FILE, writable=False))

    def enrol(self, source: Path, listing: Sequence[Listed]) -> list[Enrolled]:
        names = dict(self._database.rows("SELECT id, name FROM entries"))
        return [Enrolled(id, names.get(id, id)) for id in ids_of(listing)]

    def close(self) -> None:
        super().close()
        if self._blank:
            self._blank.cleanup()

    def _drop(self, *arguments: object, **options: object) -> None:
        pass

    keep = finish = withdraw = keep_reply = drop_replies = _inherit = _drop
