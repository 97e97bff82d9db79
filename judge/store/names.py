"""Names for results, which any file system takes as a folder's."""

from collections import Counter
from collections.abc import Iterable

from judge.fingerprints import as_folder_name


class Names:
    """Hands out `task@agent`, then `task@agent+2`, passing over the names that are `taken`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in taken}
        self._tried: Counter[str] = Counter()

    def new(self, task: str | None, agent: str | None) -> str:
        """A name that differs from every other by more than letter case."""
        stem = as_folder_name("@".join(filter(None, (task, agent))) or "line")
        while True:
            self._tried[stem.lower()] += 1
            name = stem if (count := self._tried[stem.lower()]) == 1 else f"{stem}+{count}"
            if name.lower() not in self._taken:
                return name
