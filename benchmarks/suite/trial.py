"""A suite of distinct workspaces, and the command that judges it in a process of its own."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from benchmarks.speed import JUDGE

EXAMPLE = Path(str(files("judge"))) / "examples" / "notes-api"


def write_suite(folder: Path, lines: int) -> Path:
    """Copies of the example's task and work, each with names of its own so that no cache helps."""
    sources = [file for file in EXAMPLE.rglob("*") if file.suffix in (".py", ".md", ".yaml")]
    listed = []
    for number in range(lines):
        home = f"work/{number}"
        for source in sources:
            text = source.read_text().replace("notes-api", f"notes-{number // 4}")
            copy = folder / home / source.relative_to(EXAMPLE)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text + f"\nBUILD = {number}\n" * (source.suffix != ".yaml"))
        paths = {"task": f"{home}/task.yaml", "workspace": f"{home}/workspace"}
        listed.append(json.dumps(paths | {"agent": f"agent-{number % 4}"}) + "\n")
    (folder / "suite.jsonl").write_text("".join(listed))
    return folder / "suite.jsonl"


@dataclass(frozen=True)
class Ended:
    """How a run ended, and what it took."""

    code: int
    seconds: float
    cpu_seconds: float
    megabytes: float


class Trial:
    """`judge suite --json` into `folder`, whose cache starts empty."""

    def __init__(self, suite: Path, folder: Path, url: str, *options: object) -> None:
        folder.mkdir()
        self.folder = folder
        model = ("--model", "scripted", "--base-url", url)
        arguments = (JUDGE, "suite", suite, "--out", folder / "out", *model, "--json", *options)
        self._command = list(map(str, arguments))

    def start(self) -> "subprocess.Popen[bytes]":
        """Start it, or resume it."""
        environment = os.environ | {"JUDGE_CACHE": str(self.folder / "cache")}
        with (
            open(self.folder / "printed.json", "wb") as out,
            open(self.folder / "log", "ab") as log,
        ):
            return subprocess.Popen(self._command, stdout=out, stderr=log, env=environment)

    def finish(self) -> Ended:
        """Run it to its end."""
        started, child = time.perf_counter(), self.start()
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.stderr.write((self.folder / "log").read_text())
        megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = time.perf_counter() - started
        return Ended(child.returncode, seconds, used.ru_utime + used.ru_stime, megabytes)

    def printed(self) -> Any:
        """The last run's document."""
        return json.loads((self.folder / "printed.json").read_text())
