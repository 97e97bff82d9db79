"""The files that a Harbor verifier leaves. Harbor reads them and ignores the exit code."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import InputError

REWARD = "reward.json"
DETAILS = "reward-details.json"
_REWARDS = (REWARD, "reward.txt")


@contextmanager
def no_other_reward(folder: Path) -> Iterator[None]:
    """Around the judging. The agent can write here, and what it left running still can."""
    _remove(folder, *_REWARDS, DETAILS)
    try:
        yield
    finally:
        _remove(folder, *_REWARDS)


def as_reward(number: float) -> str:
    """The text of `REWARD`. Harbor would take any other key for a reward of its own."""
    return json.dumps({"reward": number}) + "\n"


def _remove(folder: Path, *names: str) -> None:
    faults = []
    for path in (folder / name for name in names):
        try:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            faults.append(f"{path}: cannot be removed ({error.strerror})")
    if faults:
        raise InputError(faults[0])
