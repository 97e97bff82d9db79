"""Time `judge suite` and its peers. Each is given as the Python of an environment of its own."""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.peers import script
from benchmarks.peers.graders import Grader, Measured
from benchmarks.peers.work import DECIDING, write_work

GRADERS = {
    "judge": ("agentic-judge", script.to_judge, None),
    "rewardkit": ("harbor-rewardkit", script.to_rewardkit, "with_rewardkit.py"),
    "inspect": ("inspect-ai", script.to_inspect, "with_inspect.py"),
    "deepeval": ("deepeval", script.to_deepeval, "with_deepeval.py"),
}
SIZES = ((48, 3), (12, 100))
"""How many workspaces, and of how many files."""


def row(grader: Grader, runs: list[Measured], requirements: int) -> str:
    seconds, last = [run.seconds for run in runs], runs[-1]
    return (
        f"  {grader.package}: {median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f}), "
        f"{median(run.cpu_seconds for run in runs):.1f} s of CPU, "
        f"first request after {median(run.start_up for run in runs):.1f} s, {last.calls} calls, "
        f"{last.input_tokens / requirements:,.0f} input tokens a requirement, "
        f"{min(run.right for run in runs)} of {requirements} verdicts as scripted"
    )


def compare(graders: list[Grader], workspaces: int, files: int, given: argparse.Namespace) -> None:
    print(f"{workspaces} workspaces of {files} files, with {len(DECIDING)} requirements each")
    with tempfile.TemporaryDirectory() as folder:
        work = write_work(Path(folder), workspaces, files)
        # They take turns, so that a busy moment does not fall on one alone.
        rounds = [
            [grader.measure(work, given.delay, given.concurrency) for grader in graders]
            for _ in range(given.repeats)
        ]
    for grader, *runs in zip(graders, *rounds, strict=True):
        print(row(grader, runs, workspaces * len(DECIDING)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    for name in GRADERS:
        parser.add_argument(f"--{name}", type=Path, metavar="PYTHON")
    parser.add_argument("--delay", type=float, default=0.5, help="seconds for each reply")
    parser.add_argument("--concurrency", type=int, default=30)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    graders = [
        Grader(package, python.absolute(), answer, driver)
        for name, (package, answer, driver) in GRADERS.items()
        if (python := getattr(given, name))
    ]
    if not graders or not all(grader.python.is_file() for grader in graders):
        parser.error("give at least one grader, each as the path of its environment's Python")
    for grader in graders:
        print("{} {}: {:.0f} MB installed".format(grader.package, *grader.installed()))
    for workspaces, files in SIZES:
        compare(graders, workspaces, files, given)


if __name__ == "__main__":
    main()
