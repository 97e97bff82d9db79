"""Run one grader on a suite, in a new process with an empty home and its telemetry off."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from benchmarks.peers.work import Work
from tests.loopback import Body, Loopback, Raw, Request

_DRIVERS = Path(__file__).with_name("drivers")
_QUIET = {
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "HF_HUB_OFFLINE": "1",
    "DO_NOT_TRACK": "1",
}
_ABOUT = (
    "import sys, sysconfig, importlib.metadata as m;"
    "print(m.version(sys.argv[1])); print(sysconfig.get_path('purelib'))"
)


@dataclass(frozen=True)
class Measured:
    """One run. `right` counts verdicts that are what the script gives on the whole work."""

    seconds: float
    cpu_seconds: float
    start_up: float
    calls: int
    input_tokens: int
    right: int


def _cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


class _Timed(Loopback):
    first: float | None = None

    def respond(self, request: Request) -> Raw:
        self.first = self.first or time.perf_counter()
        body = cast(Body, super().respond(request).body)
        # Inspect insists on these two.
        usage = body["usage"] | {"total_tokens": sum(body["usage"].values())}
        return Raw(200, body | {"model": "scripted", "usage": usage})


@dataclass(frozen=True)
class Grader:
    """`driver` is its script, or None for `judge suite`."""

    package: str
    python: Path
    answer: Callable[[Body], str]
    driver: str | None = None

    def installed(self) -> tuple[str, float]:
        """Its version, and the megabytes of its environment's packages, pip among them."""
        command = [str(self.python), "-I", "-c", _ABOUT, self.package]
        version, folder = subprocess.check_output(command, text=True).splitlines()
        files = (file for file in Path(folder).rglob("*") if file.is_file())
        return version, sum(file.stat().st_size for file in files) / 1e6

    def measure(self, work: Work, delay: float, concurrency: int) -> Measured:
        """Exits if the grader breaks, or leaves a requirement without a verdict."""
        with tempfile.TemporaryDirectory() as home, _Timed(self.answer, delay) as server:
            command = self._command(work.suite, server.url, concurrency)
            environment = {"HOME": home, "PATH": os.defpath, **_QUIET}
            started, used = time.perf_counter(), _cpu_of_children()
            done = subprocess.run(command, cwd=home, env=environment, capture_output=True)
            seconds, cpu = time.perf_counter() - started, _cpu_of_children() - used
            if done.returncode or not server.first:
                raise SystemExit(f"{self.package} failed:\n{done.stderr.decode()[-3_000:]}")
            passed = self._passed(Path(home), done.stdout)
        rows = (zip(*pair, strict=True) for pair in zip(passed, work.met, strict=True))
        right = sum(given == met for row in rows for given, met in row)
        calls = len(server.requests)
        return Measured(seconds, cpu, server.first - started, calls, server.input_tokens, right)

    def _command(self, suite: Path, url: str, concurrency: int) -> list[str]:
        if self.driver:
            return list(map(str, (self.python, _DRIVERS / self.driver, suite, url, concurrency)))
        options = ("--model", "scripted", "--base-url", url, "--concurrency", concurrency)
        line = (self.python, "-m", "judge", "suite", suite, "--out", "out", "--json", *options)
        # The default search would download an embedding model.
        return [*map(str, line), "--module", "search=words"]

    def _passed(self, home: Path, printed: bytes) -> list[list[bool | None]]:
        if self.driver:
            return list(json.loads((home / "passed.json").read_text()))
        decided = {"pass": True, "fail": False}
        results = json.loads(printed)["results"]
        return [[decided.get(r["verdict"]) for r in result["requirements"]] for result in results]
