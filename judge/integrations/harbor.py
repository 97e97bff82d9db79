"""The files that a Harbor verifier leaves. Harbor reads them and ignores the exit code."""

import json
import shutil
from pathlib import Path

from judge.errors import InputError

REWARD = "reward.json"
DETAILS = "reward-details.json"
REWARDS = (REWARD, "reward.txt")


def as_reward(number: float) -> str:
    """The text of `REWARD`. Harbor would take any other key for a reward of its own."""
    return json.dumps({"reward": number}) + "\n"


def remove(folder: Path, *names: str) -> None:
    """Remove whatever has these names. One that will not go does not save the others."""
    faults = []
    for path in (folder / name for name in names):
        try:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        except NotADirectoryError:
            raise InputError(f"{folder}: this is not a folder") from None
        except OSError as error:
            faults.append(f"{path}: cannot be removed ({error.strerror})")
    if faults:
        raise InputError(faults[0])
