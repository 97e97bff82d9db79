"""Put work that lies elsewhere into an empty folder. Its names and content are untrusted."""

import errno
import io
import os
import shutil
import tarfile
from collections.abc import Mapping
from pathlib import Path

from judge.errors import InputError
from judge.text import printable
from judge.workspace import MAX_ENTRIES

_DEEPEST = 200
_BAD_NAME = (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EINVAL)


def write_files(files: Mapping[str, str | bytes], root: Path) -> list[str]:
    """Write each file under its name, and return the names that no file in `root` can have."""
    refused = []
    for name, content in files.items():
        try:
            file = _place(root, name).open("wb")
        except (OSError, ValueError) as fault:
            # A full disk is no fault of the work's.
            if isinstance(fault, OSError) and fault.errno not in _BAD_NAME:
                raise
            refused.append(name)
            continue
        with file:
            file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
    return refused


def unpack(archive: bytes, root: Path) -> None:
    """Unpack a plain tar, which cannot grow, with its modes, empty folders and links.

    Links come after every folder and file, so that nothing is made through one.
    """
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:") as tar:
            placed = [(member, _place(root, member.name)) for member in _members(tar)]
            for member, path in placed:
                _extract(tar, member, path)
        for member, path in placed:
            if member.issym():
                path.symlink_to(member.linkname)
            elif member.islnk():
                # As a symbolic link it is one that `Workspace` follows only inside the work.
                path.symlink_to(os.path.relpath(root / member.linkname, path.parent))
    except (tarfile.TarError, OSError, ValueError, RecursionError) as fault:
        raise InputError(f"the work cannot be unpacked: {printable(str(fault))[:300]}") from None


def _members(tar: tarfile.TarFile) -> list[tarfile.TarInfo]:
    for count, member in enumerate(tar, 1):
        if count > MAX_ENTRIES:
            raise ValueError(f"it has more than {MAX_ENTRIES:,} files")
        if member.issparse():
            raise ValueError(f"{member.name} is a sparse file, which could fill the disk")
    return tar.getmembers()


def _extract(tar: tarfile.TarFile, member: tarfile.TarInfo, path: Path) -> None:
    if member.isdir():
        path.mkdir(exist_ok=True)
    elif member.isreg() and (content := tar.extractfile(member)):
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        path.chmod(member.mode & 0o755 | 0o600)


def _place(root: Path, name: str) -> Path:
    """Where a name belongs, with the folders above it made."""
    relative = Path(name)
    if relative.anchor or ".." in relative.parts or len(relative.parts) > _DEEPEST:
        raise ValueError(f"{name} is no path inside the work")
    (root / relative.parent).mkdir(parents=True, exist_ok=True)
    return root / relative
