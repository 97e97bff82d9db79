"""Run as `python -m benchmarks.categories`. The requests are for reporting: fit nothing on them."""

import csv
from pathlib import Path

from judge.arena.categories import categorize
from judge.estimate import share
from judge.trajectory import Step, Trajectory


def main() -> None:
    """Print the share that is right, of all and of each category. No tools are offered."""
    with Path(__file__).with_name("requests.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    right: dict[str, list[bool]] = {"all": []}
    for row in rows:
        run = Trajectory(format="text", steps=(Step(index=0, role="user", text=row["request"]),))
        for name in ("all", row["category"]):
            right.setdefault(name, []).append(categorize(run) == row["category"])
    for name, hits in right.items():
        print(
            f"{name}: {sum(hits)} of {len(hits)}, {share(hits, range(len(hits))).text('percent')}"
        )


if __name__ == "__main__":
    main()
