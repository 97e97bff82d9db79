"""Run `python -m benchmarks.suite throughput` or `python -m benchmarks.suite kills`."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.suite import kills, throughput


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["throughput", "kills"])
    parser.add_argument("--lines", type=int, nargs="+", help="the sizes of the suites")
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for lines in asked.lines or ([100, 1_000] if asked.target == "throughput" else [100]):
        with TemporaryDirectory() as folder:
            if asked.target == "throughput":
                print(throughput.measure(Path(folder), lines), flush=True)
                continue
            figures, met = kills.measure(Path(folder), lines, asked.kills, asked.seed)
        print(figures, flush=True)
        if not met:
            raise SystemExit("the target is not met")


if __name__ == "__main__":
    main()
