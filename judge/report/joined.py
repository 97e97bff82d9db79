"""Several stores or folders of results, read as one."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.errors import InputError
from judge.store.entry import Dossier, Entry, Results
from judge.task import Task


def load_joined(paths: Sequence[Path]) -> Results:
    """The results at all these paths, in order."""
    from judge.store import load_results

    seen = set()
    for path in paths:
        if (real := os.path.realpath(path)) in seen:
            raise InputError(f"{path}: it is named twice, which would count each result twice")
        seen.add(real)
    sources = [load_results(path) for path in paths]
    return sources[0] if len(sources) == 1 else _Joined(sources)


class _Joined:
    """Names are unique only within a source, so each starts with its source's number."""

    def __init__(self, sources: Sequence[Results]) -> None:
        self._sources = sources

    def entries(self) -> Iterator[Entry]:
        for number, source in enumerate(self._sources, 1):
            for entry in source.entries():
                yield entry.model_copy(update={"name": f"{number}-{entry.name}"})

    def task(self, entry: Entry) -> Task | None:
        source, own = self._home(entry)
        return source.task(own)

    def dossier(self, entry: Entry, requirement: str) -> Dossier | None:
        source, own = self._home(entry)
        return source.dossier(own, requirement)

    def picture(self, entry: Entry, name: str) -> bytes | None:
        source, own = self._home(entry)
        return source.picture(own, name)

    def _home(self, entry: Entry) -> tuple[Results, Entry]:
        number, _, name = entry.name.partition("-")
        return self._sources[int(number) - 1], entry.model_copy(update={"name": name})
