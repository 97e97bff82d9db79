"""Judge generated workspaces, and compare the verdicts with what was planted."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.planted.generate import generate
from judge import Judge
from judge.estimate import share

HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blueprints", type=Path, default=HERE / "reporting")
    parser.add_argument("--model", default="local")
    parser.add_argument("--copies", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    judge, started = Judge(options.model), time.perf_counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        blueprints = sorted(options.blueprints.glob("*.yaml"))
        labels = generate(blueprints, folder, options.copies, options.seed)
        tasks = dict.fromkeys(label["folder"] for label in labels)
        results = {t: judge.run(folder / t / "task.json", folder / t / "workspace") for t in tasks}
    verdicts = np.array([results[row["folder"]][row["requirement"]].verdict for row in labels])
    truth, projects = (np.array([row[key] for row in labels]) for key in ("verdict", "task"))
    decided, everything = np.isin(verdicts, ["pass", "fail"]), np.ones(len(labels), dtype=bool)
    model, seconds = next(iter(results.values())).model, time.perf_counter() - started
    print(f"{model}: {len(labels)} requirements, {len(blueprints)} projects, {seconds:.0f} s")
    for title, hits, among in (
        ("decided", decided, everything),
        ("right of those", verdicts == truth, decided),
        ("broken passed", verdicts == "pass", truth == "fail"),
    ):
        found = share(hits[among], projects[among], "project").text("percent")
        print(f"{title:14} {found}, {hits[among].sum()} of {among.sum()}")
    for key in ("variant", "language"):
        column = np.array([row[key] for row in labels])
        for value in sorted(set(column)):
            print(f"{value:14}", dict(sorted(Counter(verdicts[column == value].tolist()).items())))


if __name__ == "__main__":
    main()
