"""The folders that a client may name, and the only way from its text to a path."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import InputError
from judge.trajectories import load_trajectory
from judge.trajectories.formats.companions import only_within
from judge.trajectory import Trajectory


class Confinement:
    """Some folders. A relative path starts from the first."""

    def __init__(self, folders: Sequence[Path]) -> None:
        for folder in folders:
            if not os.path.isdir(folder):
                raise InputError(f"{folder}: no such folder")
        self.roots = [Path(os.path.realpath(folder)) for folder in folders]
        self._as_given = [Path(os.path.abspath(folder)) for folder in folders]

    def __str__(self) -> str:
        return ", ".join(map(str, self.roots))

    def path(self, named: str) -> Path:
        """The real path of something inside. What is outside is refused as what is missing is."""
        # Going by the spelling first, no link outside is even looked at.
        spelt = Path(os.path.normpath(self.roots[0] / named))
        if any(map(spelt.is_relative_to, self.roots + self._as_given)):
            # Without `strict`, a loop of links leaves the rest of the path unresolved.
            with suppress(OSError, ValueError, RecursionError):
                real = Path(os.path.realpath(spelt, strict=True))
                if any(map(real.is_relative_to, self.roots)):
                    return real
        raise InputError(f"{named[:300]}: there is nothing by that name inside {self}")

    def trajectory(self, file: Path, select: str | None) -> Trajectory:
        """The run in a log. Its other parts lie below its own folder, but its scores may not."""
        # To tell what a folder holds, readers look through links before they refuse them.
        if file.is_dir():
            raise InputError(f"{file}: this is a folder; name the log's file")
        token = only_within.set(self.roots)
        try:
            return load_trajectory(file, select)
        finally:
            only_within.reset(token)
