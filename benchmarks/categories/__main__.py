"""Run as `python -m benchmarks.categories`. The requests are for reporting: fit nothing on them."""

import json
import time
from collections import defaultdict
from pathlib import Path

from judge.arena.categories import Categorizer
from judge.estimate import share
from judge.trajectory import Step, Trajectory

_REQUESTS = Path(__file__).with_name("reporting") / "requests.jsonl"


def report(categorizer: Categorizer, rows: list[dict[str, str]]) -> None:
    """Print the share that is right: of all, by category and by language. No tools are offered."""
    right: dict[str, list[bool]] = defaultdict(list)
    for row in rows:
        run = Trajectory(format="text", steps=(Step(index=0, role="user", text=row["text"]),))
        hit = categorizer.categorize(run) == row["category"]
        english = row["language"].lower() in ("en", "english")
        for name in ("all", row["category"], "in English" if english else "in other languages"):
            right[name].append(hit)
    for name, hits in sorted(right.items()):
        estimate = share(hits, range(len(hits))).text("percent")
        print(f"  {name}: {sum(hits)} of {len(hits)}, {estimate}")


def main() -> None:
    rows = [json.loads(line) for line in _REQUESTS.read_text("utf-8").split("\n") if line.strip()]
    for model in ("rules", "local"):
        print(model)
        start = time.process_time()
        report(Categorizer(by_meaning=model == "local"), rows)
        print(f"  {time.process_time() - start:.1f} s of CPU, loading included")


if __name__ == "__main__":
    main()
