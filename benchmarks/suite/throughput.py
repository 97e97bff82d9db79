"""How close a suite comes to the requests a second that its model allows, and in what memory."""

import threading
from pathlib import Path

from benchmarks.speed import pass_on_the_first_line
from benchmarks.suite.trial import Trial, write_suite
from tests.loopback import Loopback, Raw, Request

SECONDS, IN_FLIGHT = 0.5, 32


class _Counting(Loopback):
    """Keeps counts in place of requests: a child's peak of memory is at least its parent's."""

    def __init__(self) -> None:
        super().__init__(pass_on_the_first_line, SECONDS)
        self.answered = self.in_flight = self.most = 0
        self._lock = threading.Lock()

    def respond(self, request: Request) -> Raw:
        with self._lock:
            self.in_flight += 1
            self.most = max(self.most, self.in_flight)
        response = super().respond(request)
        with self._lock:
            self.in_flight -= 1
            self.answered += 1
            self.requests.clear()
        return response


def measure(folder: Path, lines: int) -> str:
    """One line of figures. The time runs from the command's start to its exit."""
    suite = write_suite(folder, lines)
    with _Counting() as server:
        trial = Trial(suite, folder / "run", server.url, "--concurrency", IN_FLIGHT)
        first = trial.finish()
        requests = server.answered
        again = trial.finish()
    if first.code or again.code or server.answered != requests:
        raise SystemExit("the suite failed, or paid again when it was resumed")
    rate, stored = requests / first.seconds, (trial.folder / "out/store.sqlite").stat().st_size
    verdicts = sum(trial.printed()["verdicts"].values())
    return (
        f"{lines:,} workspaces: {requests:,} requests in {first.seconds:.1f} s, {rate:.1f} a "
        f"second, {rate * SECONDS / IN_FLIGHT:.0%} of ideal, at most {server.most} in flight; "
        f"{1000 * first.cpu_seconds / requests:.1f} ms of CPU a request; {first.megabytes:.0f} MB; "
        f"{stored / verdicts / 1000:.1f} kB stored a verdict; resumed in {again.seconds:.1f} s"
    )
