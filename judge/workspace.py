"""Read-only access to an untrusted folder. Nothing else in the judge touches its files."""

import os
import stat
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from judge.document import Document
from judge.documents import open_document
from judge.errors import InputError
from judge.once import Once
from judge.text import printable

MAX_ENTRIES = 100_000
MAX_DEPTH = 40
_LISTED_NAMES = 12
NOT_THE_WORK = frozenset(
    """.git .hg .svn node_modules bower_components __pycache__ site-packages .venv .tox .nox .eggs
    .mypy_cache .pytest_cache .ruff_cache .hypothesis .ipynb_checkpoints .cache .next .nuxt .turbo
    .svelte-kit .parcel-cache .yarn .pnpm-store .gradle .idea .terraform __MACOSX
    """.split()  # noqa: SIM905
)
# These names also have honest uses, so they count only beside the file of a tool that makes them.
_MADE_BY_A_TOOL = {
    "target": {"Cargo.toml", "pom.xml"},
    "vendor": {"go.mod", "composer.json", "Gemfile", "Cargo.toml"},
}


class Workspace:
    """The files that an agent left behind, under relative names with forward slashes.

    Dependency and cache folders are left out of `files`, though a path inside one can still be
    opened. `.gitignore` is the workspace's own configuration, and hides nothing. `hidden` files,
    such as the task's own, are treated as if they were not there. With no `root` there are no
    files, and `given` is False: nothing is then known of what the agent left.
    """

    def __init__(
        self, root: str | os.PathLike[str] | None, hidden: Iterable[str | os.PathLike[str]] = ()
    ) -> None:
        self._hidden = {os.path.realpath(path) for path in hidden}
        self.given = root is not None
        self.root = Path(os.devnull) if root is None else _readable_folder(root)
        self.files: dict[str, int] = {}
        """Each file's size in bytes, in name order."""
        self.folders: set[str] = set()
        self.skipped: dict[str, str] = {}
        """Links and special files that are never opened, each with the reason."""
        self.unlisted: dict[str, str] = {}
        """Folders whose files are not all in `files`, each with the reason."""
        self._on_disk: dict[str, str] = {}
        self._regular: dict[str, str] = {}
        self._once = Once()
        if self.given:
            self._walk()

    @property
    def hidden(self) -> frozenset[Path]:
        """The real paths of the files and folders that are treated as if they were not there."""
        return frozenset(map(Path, self._hidden))

    def open(self, path: str) -> BinaryIO:
        """Open a regular file inside the workspace, or raise `OSError`."""
        real = self._regular.get(path) or self._resolve(path)
        if real is None or not os.path.isfile(real):
            raise FileNotFoundError(f"{path} is not a regular file inside the workspace")
        return open(real, "rb", opener=_open_without_waiting)

    def is_file(self, path: str) -> bool:
        """Whether a path is a regular file inside the workspace."""
        return path in self.files or os.path.isfile(self._resolve(path) or "")

    def is_folder(self, path: str) -> bool:
        """Whether a path is a folder inside the workspace."""
        return os.path.isdir(self._resolve(path) or "")

    def is_unlisted(self, path: str) -> bool:
        """Whether a path is a file that can be opened, though `files` leaves it out."""
        return path not in self.files and self.is_file(path)

    def stamp(self, path: str) -> tuple[int, ...] | None:
        """What any write to a listed file changes. None if the file is gone."""
        try:
            status = os.stat(self._on_disk[path])
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def under(self, folder: str) -> list[str]:
        """The listed files in a folder, at any depth."""
        prefix = "" if folder == "." else folder.rstrip("/") + "/"
        return [path for path in self.files if path.startswith(prefix)]

    def document(self, path: str) -> Document:
        """A file's lines and description. Raises `OSError` if it cannot be opened."""
        return self._once(path, lambda: open_document(path, lambda: self.open(path)))

    def describe(self, path: str) -> str:
        """One line that says what a file or folder is. Raises `OSError` if it is neither."""
        if not self.is_folder(path):
            document = self.document(path)
            return document.summary + (f"; it {document.defect}" if document.defect else "")
        names = sorted(map(_safe_name, os.listdir(self._resolve(path))))
        more = f" and {len(names) - _LISTED_NAMES} more" if len(names) > _LISTED_NAMES else ""
        return f"folder with {', '.join(names[:_LISTED_NAMES])}{more}" if names else "empty folder"

    def _resolve(self, path: str) -> str | None:
        try:
            real = os.path.realpath(self.root / self._on_disk.get(path, path), strict=True)
        except (OSError, ValueError, RecursionError):
            return None
        return real if Path(real).is_relative_to(self.root) and real not in self._hidden else None

    def _walk(self) -> None:
        # Breadth first, so that a huge folder of data cannot crowd out the code near the top.
        waiting = deque([""])
        while waiting:
            folder = waiting.popleft()
            for entry in self._entries(folder):
                path = folder + _safe_name(entry.name)
                self._on_disk[path] = entry.path
                if entry.is_dir(follow_symlinks=False):
                    self.folders.add(path)
                    waiting.append(path + "/")
                else:
                    self._add_file(path, entry)
        self.files = dict(sorted(self.files.items()))

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        name = folder.rstrip("/") or "."
        if folder.count("/") > MAX_DEPTH:
            self.unlisted[name] = f"is more than {MAX_DEPTH} folders deep"
            return []
        try:
            with os.scandir(self._on_disk.get(name, self.root)) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            self.unlisted[name] = f"cannot be listed ({error.strerror})"
            return []
        names = {entry.name for entry in entries}
        entries = [
            e for e in entries if e.path not in self._hidden and not _is_dependency(e, names)
        ]
        room = max(0, MAX_ENTRIES - len(self._on_disk))
        if len(entries) > room:
            self.unlisted[name] = f"goes past the limit of {MAX_ENTRIES:,} files"
        return entries[:room]

    def _add_file(self, path: str, entry: os.DirEntry[str]) -> None:
        try:
            if entry.is_symlink() and self._resolve(path) is None:
                self.skipped[path] = "is a link that leads nowhere, or out of the workspace"
            elif stat.S_ISREG(entry.stat().st_mode):
                self.files[path] = entry.stat().st_size
                if not entry.is_symlink():
                    self._regular[path] = entry.path
            elif not entry.is_dir():
                self.skipped[path] = "is not a regular file"
        except OSError as error:
            self.skipped[path] = f"cannot be read ({error.strerror})"


def _readable_folder(root: str | os.PathLike[str]) -> Path:
    real = Path(os.path.realpath(root))
    if not os.path.isdir(real):
        cause = "is not a folder" if os.path.exists(real) else "does not exist"
        raise InputError(f"{root}: the workspace {cause}")
    if not os.access(real, os.R_OK | os.X_OK):
        raise InputError(f"{root}: no permission to read the workspace")
    return real


def _is_dependency(entry: os.DirEntry[str], siblings: set[str]) -> bool:
    if entry.name in NOT_THE_WORK:
        return True
    return entry.is_dir(follow_symlinks=False) and (
        entry.name.endswith(".egg-info")
        or bool(_MADE_BY_A_TOOL.get(entry.name, set()) & siblings)
        or any(os.path.lexists(f"{entry.path}/{mark}") for mark in ("pyvenv.cfg", "conda-meta"))
    )


def _safe_name(name: str) -> str:
    return printable(name).replace("\n", "\\n").replace("\t", "\\t")


def _open_without_waiting(path: str, flags: int) -> int:
    """A file may be swapped for a pipe or a link between the check and the opening."""
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0))
