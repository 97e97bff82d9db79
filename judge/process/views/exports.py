"""Save runs as ATIF files, under names that are safe and new."""

import json
import re
from itertools import count
from pathlib import Path

from judge.errors import InputError
from judge.folders import make_folder
from judge.process.report import RunReport
from judge.process.views.figures import run_name
from judge.trajectories.atif_writer import as_atif
from judge.trajectory import Trajectory

_UNSAFE = re.compile(r"[^A-Za-z0-9_-]+")


class AtifFolder:
    """Replaces no file, since any file in the folder may be somebody's log."""

    def __init__(self, folder: Path) -> None:
        make_folder(folder)
        self.folder, self.saved = folder, 0
        self._numbers: dict[str, count[int]] = {}

    def add(self, run: Trajectory, report: RunReport) -> None:
        """Save a run, named after its log and its task."""
        log = Path(report.source or "").name.partition(".json")[0]
        parts = (_UNSAFE.sub("-", part)[:60].strip("-") for part in (log, run_name(report)))
        stem = "-".join(dict.fromkeys(filter(None, parts))) or "run"
        text = json.dumps(as_atif(run), indent=1) + "\n"
        for number in self._numbers.setdefault(stem, count(1)):
            if _created(
                self.folder / f"{stem}{f'-{number}' if number > 1 else ''}.atif.json", text
            ):
                break
        self.saved += 1


def _created(file: Path, text: str) -> bool:
    try:
        with file.open("x", encoding="utf-8") as opened:
            opened.write(text)
    except FileExistsError:
        return False
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror})") from error
    return True
