"""How well each fixed set of tasks predicts the full score of agents that it never saw."""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.minisets.adaptive import redrawn
from judge.estimate import Estimate
from judge.miniset import fixed
from judge.miniset.evaluation import Study
from judge.miniset.evaluation.report import Figure, Row
from judge.miniset.matrix import Matrix
from judge.miniset.reading import load_matrix
from judge.miniset.splits import random_split

HEADINGS = (
    *("Method", "Error, points", "Tau", "Error less greedy's", "Tau less greedy's"),
    *("Covered", "Width, points", "CPU seconds"),
)


def line(*cells: str) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(cells), "|", flush=True)


def head(*cells: str) -> None:
    """Start a Markdown table."""
    print()
    line(*cells)
    print("|---" * len(cells) + "|")


def spread(figure: Figure, scale: int = 1) -> str:
    """A mean, and its deviation over splits."""
    if figure.value is None:
        return "-"
    digits = 3 if scale == 1 else 2
    return f"{figure.value * scale:.{digits}f} ± {(figure.deviation or 0) * scale:.2f}"


def difference(gap: Estimate | None, scale: int = 1) -> str:
    """A paired difference, with an interval that counts each agent once."""
    if gap is None or gap.value is None or gap.low is None or gap.high is None:
        return "-"
    digits = 3 if scale == 1 else 2
    value, low, high = (f"{part * scale:+z.{digits}f}" for part in (gap.value, gap.low, gap.high))
    return f"{value} ({low} to {high})"


def cells(row: Row) -> list[str]:
    covered = row.coverage and row.coverage.value
    return [
        spread(row.error, 100),
        spread(row.tau),
        difference(row.error_difference, 100),
        difference(row.tau_difference),
        "-" if covered is None else f"{covered:.1%}",
        "-" if row.width is None else f"{100 * row.width:.1f}",
    ]


def seconds(matrix: Matrix, size: int, method: fixed.Method) -> float:
    """One fit on all of the agents, with its intervals."""
    start = time.process_time()
    fixed.choose(matrix, size, method)
    return time.process_time() - start


def luck(matrix: Matrix, size: int, seeds: range) -> float:
    """The error of `irt` where results are tossed from item curves, so that its model is right."""
    errors = []
    for seed in seeds:
        whole = redrawn(matrix, seed)
        train, test = map(whole.of, random_split(len(whole.agents), seed))
        scores = fixed.predict(fixed.choose(train, size, "irt", intervals=False), test)
        errors.append(abs(np.array([one.value for one in scores], float) - fixed.full_scores(test)))
    return float(np.mean(errors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrices", nargs="+", type=Path, help="tables of results")
    parser.add_argument("--size", type=int, default=20)
    parser.add_argument("--splits", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0, help="of the first split")
    parser.add_argument("--methods", nargs="+", choices=fixed.METHODS, default=fixed.METHODS)
    options = parser.parse_args()
    study = Study(options.size, options.methods, splits=options.splits, seed=options.seed)
    for path in options.matrices:
        matrix = load_matrix(path)
        found = study.evaluate(matrix)
        print(f"\n{path.stem}: {found.agents} agents, {found.tasks} tasks")
        head(*HEADINGS)
        for method, row in zip(options.methods, found.methods, strict=True):
            line(method, *cells(row), f"{seconds(matrix, options.size, method):.2f}")
        error = luck(matrix, options.size, range(options.seed, options.seed + options.splits))
        print(f"\nirt, on results tossed from the item curves: {100 * error:.2f} points")


if __name__ == "__main__":
    main()
