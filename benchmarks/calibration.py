"""Reproduce the published DevAI figures, and time `judge calibrate` on synthetic verdicts."""

import argparse
import csv
import json
import math
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import timed
from judge_calibration import calibrate


class Shape(NamedTuple):
    """A synthetic study. `labelled` is the share of items that people label."""

    agents: int = 5
    categories: int = 12
    raters: int = 1
    labelled: float = 1


SHAPES = {
    "5 agents, 12 categories": Shape(),
    "5,000 categories": Shape(categories=5_000),
    "5,000 agents, half labelled": Shape(agents=5_000, labelled=0.5),
    "3 raters on a third": Shape(raters=3, labelled=1 / 3),
}


def devai(folder: Path) -> Iterator[str]:
    """A row for each agent: the confusion, alignment, kappa, shift and what people found met."""
    for group in calibrate(folder / "human", folder / "reference_judge").by_agent.groups:
        both = filter(None, (group, group.with_prerequisites))
        met = [figures.confusion.true_pass + figures.confusion.false_fail for figures in both]
        yield (
            f"| {group.name} | {' / '.join(str(n) for _, n in group.confusion)} "
            f"| {group.alignment.value:.2%} | {group.kappa.value:.3f} "
            f"| {100 * (group.shift.value or 0):+.2f} | {', '.join(map(str, met))} |"
        )


def synthesise(folder: Path, verdicts: int, shape: Shape, seed: int = 0) -> tuple[Path, Path]:
    """People's file and a lenient judge's, with ten requirements a task and some unknowns."""
    rng, paths = random.Random(seed), (folder / "people.csv", folder / "judge.csv")
    people: list[tuple[object, ...]] = [("task", "requirement", "agent", "verdict", "rater")]
    judge: list[tuple[object, ...]] = [
        ("task", "requirement", "agent", "verdict", "p_pass", "category", "needs", "text", "reason")
    ]
    for work in range(verdicts // 10):
        ease, task = rng.gauss(0.3, 1), f"task-{work // min(shape.agents, 5)}"
        for n in range(10):
            item, met = (task, f"R{n}", f"agent-{work % shape.agents}"), rng.gauss(ease, 1.5) > 0
            category, needs = f"kind-{rng.randrange(shape.categories)}", f"R{n - 1}" * (n % 3 == 1)
            words = f"Step {n} of {task} works.", f"The code for step {n} was read."
            judge.append((*item, *_judged(rng, met), category, needs, *words))
            for rater in range(shape.raters if rng.random() < shape.labelled else 0):
                slipped = rng.random() < 0.04 * (rater + 1) * (shape.raters > 1)
                people.append((*item, "pass" if met != slipped else "fail", f"rater-{rater}"))
    for path, rows in zip(paths, (people, judge), strict=True):
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    return paths


def _judged(rng: random.Random, met: bool) -> tuple[str, float | None]:
    if rng.random() < 0.01:
        return "error", None
    p_pass = round(1 / (1 + math.exp(-rng.gauss(2.2 if met else -1.2, 1.7))), 4)
    return "unknown" if 0.4 < p_pass < 0.6 else "pass" if p_pass > 0.5 else "fail", p_pass


def speed(name: str, verdicts: int, shape: Shape, repeats: int) -> str:
    """The whole command, in a fresh process, for each kind of output."""
    with tempfile.TemporaryDirectory() as folder:
        people, judge = synthesise(Path(folder), verdicts, shape)
        command: list[object] = ["calibrate", "--human", people, "--judge", judge]
        as_json, printed = timed([*command, "--json"], repeats)
        as_page, _ = timed([*command, "--html", page := Path(folder) / "report.html"], repeats)
        return (
            f"{name}: {json.loads(printed)['n']:,} compared; "
            f"--json {as_json}, {len(printed) / 1e6:.1f} MB written; "
            f"--html {as_page}, {page.stat().st_size / 1e6:.1f} MB written"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--verdicts", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| | TP / FP / FN / TN | Alignment | Kappa | Shift | Met: alone, with prerequisites |")
    print("|---" * 6 + "|", *devai(options.data / "devai"), sep="\n")
    for name, shape in SHAPES.items():
        print(speed(name, options.verdicts, shape, options.repeats), flush=True)


if __name__ == "__main__":
    main()
