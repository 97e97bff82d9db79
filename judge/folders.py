"""Where the judge keeps its own files, which is never inside the work that it grades."""

import os
from pathlib import Path

from judge.errors import InputError

Location = str | os.PathLike[str]
Logs = Location | tuple[str, Location]
"""A file, a folder or an archive, perhaps after the name of the agent whose runs it holds."""


def cache_folder(cache: Location | bool) -> Path | None:
    """The folder that a `cache` option means."""
    if not isinstance(cache, bool):
        return Path(cache)
    if not cache:
        return None
    usual = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    return Path(os.environ.get("JUDGE_CACHE") or usual / "agentic-judge")


def make_folder(folder: Path) -> Path:
    """Before the run, so that no call is paid for whose result has nowhere to go."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder ({error.strerror})") from error
    return folder


def refuse_inside(workspace: Location, folder: Path, option: str) -> None:
    """Raise `InputError` if an option names a folder in the workspace."""
    if is_inside(workspace, folder):
        raise InputError(
            f"{folder}: {option} must be outside the workspace, which is never written"
        )


def is_inside(workspace: Location, folder: Path) -> bool:
    """Whether a folder is in a workspace, once links are followed."""
    return Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(workspace))
