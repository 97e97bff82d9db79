"""A small suite, and servers with limits, for the tests of pacing, dry runs and clusters."""

import json
import os
import threading
import time
from dataclasses import dataclass

from fakes import cite, opinion, reply
from judge import Findings
from loopback import error, prompt_of


def write_suite(folder, lines, requirements=2, padding=lambda line: 0):
    """Each requirement takes one call, with a prompt of its own. Odd lines fail the first."""
    texts = [f"The service computes figure{n}." for n in range(requirements)]
    task = {"name": "t", "requirements": [{"id": f"R{n}", "text": t} for n, t in enumerate(texts)]}
    (folder / "task.json").write_text(json.dumps(task))
    for line in range(lines):
        (folder / f"w{line}").mkdir()
        code = [f"def figure{n}():\n    return {line} + {n}\n" for n in range(requirements)]
        code += [f"figure_{n} = 'the service computes {n}'\n" for n in range(padding(line))]
        (folder / f"w{line}" / "service.py").write_text("".join(code))
    entries = ({"task": "task.json", "workspace": f"w{line}"} for line in range(lines))
    (folder / "suite.jsonl").write_text("\n".join(map(json.dumps, entries)))
    return folder / "suite.jsonl"


def answer(body):
    quote = cite(prompt_of(body), "return")
    return reply(opinion("fail" if int(quote["quote"].split()[1]) % 2 else "pass", quote))


class Limited:
    """A token bucket that holds `burst` requests, and keeps the times of those that it accepts."""

    def __init__(self, per_second, burst):
        self.accepted, self.refused = [], 0
        self._rate, self._burst, self._level = per_second, burst, burst
        self._last, self._lock = time.monotonic(), threading.Lock()

    def __call__(self, body):
        with self._lock:
            now = time.monotonic()
            self._level = min(self._burst, self._level + (now - self._last) * self._rate)
            self._last = now
            if self._level < 1:
                self.refused += 1
                return error(429, "Slow down", retry_after_ms=str(int(2000 / self._rate)))
            self._level -= 1
            self.accepted.append(now)
        return answer(body)


@dataclass
class Poison:
    """A module that ends its process on the second workspace."""

    def gather(self, query, context):
        if context.workspace.root.name == "w1":
            os._exit(1)
        return Findings()


def verdicts(run):
    return [r.verdict for entry in run.entries() for r in entry.result.requirements]
