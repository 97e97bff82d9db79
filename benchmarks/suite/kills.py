"""Kill a suite at random moments while its server fails, and compare it with an undisturbed one."""

import random
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.speed import pass_on_the_first_line
from benchmarks.suite.trial import Trial, write_suite
from judge.models.chat import fingerprint
from tests.loopback import HANG_UP, Loopback, Raw, error

IN_FLIGHT, FAILING, SECONDS = 8, 0.3, 0.1
FAILURES = (error(429, "Slow down."), error(500, "It broke."), error(503, "Busy."), HANG_UP)


class _Model:
    """Fails at random, and counts the replies that it would charge for."""

    def __init__(self, seed: int) -> None:
        self.failing, self.failures = 0.0, 0
        self.paid: Counter[str] = Counter()
        self._random, self._lock = random.Random(seed), threading.Lock()

    def __call__(self, body: dict[str, Any]) -> str | Raw:
        with self._lock:
            if self._random.random() < self.failing:
                self.failures += 1
                return self._random.choice(FAILURES)
            self.paid[fingerprint(body)] += 1
        return pass_on_the_first_line(body)


def measure(folder: Path, lines: int, kills: int, seed: int) -> tuple[str, bool]:
    """The figures, and whether the target is met. There is no cache to fall back on."""
    suite, model = write_suite(folder, lines), _Model(seed)
    with Loopback(model, SECONDS) as server:
        options = (server.url, "--concurrency", IN_FLIGHT, "--no-cache")
        calm, rough = (Trial(suite, folder / name, *options) for name in ("calm", "rough"))
        codes = [calm.finish().code]
        needed, model.paid, model.failing = model.paid, Counter(), FAILING
        landed = _kill(rough, model, needed.total(), kills, random.Random(seed))
        codes.append(rough.finish().code)
    equal = codes == [0, 0] and calm.printed()["results"] == rough.printed()["results"]
    twice = (model.paid - needed).total()
    figures = (
        f"{landed} kills, {model.failures:,} failed requests: the results of {lines:,} workspaces, "
        f"usage included, {'equal' if equal else 'DIFFER FROM'} the undisturbed run's; {twice} of "
        f"{needed.total():,} calls were paid twice, with up to {IN_FLIGHT} in flight at each kill"
    )
    return figures, equal and landed == kills and twice <= kills * IN_FLIGHT


def _kill(trial: Trial, model: _Model, calls: int, kills: int, chance: random.Random) -> int:
    """Each kill comes a random moment after a random call, so that none is spent on start-up."""
    landed = 0
    for due in sorted(chance.sample(range(calls * 3 // 4), kills)):
        child, before = trial.start(), model.paid.total()
        while child.poll() is None and model.paid.total() <= max(due, before):
            time.sleep(0.005)
        time.sleep(chance.uniform(0, SECONDS))
        child.kill()
        landed += child.wait() < 0
    return landed
