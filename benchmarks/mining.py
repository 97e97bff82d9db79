"""What the mining rules make of labelled turns: python -m benchmarks.mining FILE..."""

import argparse
import json
import random
from pathlib import Path

import numpy as np

from judge.arena.mining.grievances import AGGRIEVED
from judge.arena.mining.rules import demands_in
from judge.estimate import share


def main() -> None:
    """Print the share that yields a requirement, and a seeded sample of those to read."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="JSON Lines of messages and labels")
    parser.add_argument("--sample", type=int, default=60)
    options = parser.parse_args()
    rows = [json.loads(line) for file in options.files for line in file.read_text().splitlines()]
    mined = []
    for row in (row for row in rows if set(AGGRIEVED) & set(row["labels"])):
        request, said = (str(row["messages"][at]["content"]) for at in (0, -1))
        mined.append((row["labels"], request, said, demands_in(said, row["labels"], request)))
    for kinds in (AGGRIEVED, *((kind,) for kind in AGGRIEVED)):
        gave = np.array([bool(found) for labels, *_, found in mined if set(kinds) & set(labels)])
        figure = share(gave, np.arange(len(gave))).text("percent")
        print(f"{' or '.join(kinds)}: {gave.sum()} of {len(gave)} yield a requirement, {figure}")
    yielding = [one for one in mined if one[-1]]
    sample = random.Random(0).sample(yielding, min(options.sample, len(yielding)))
    for number, (_, request, said, found) in enumerate(sample, 1):
        print(f"{number}. {request[:80]!r} / {said!r}")
        print("\n".join(f"     {'Must be false: ' * d.negate}{d.text}" for d in found))


if __name__ == "__main__":
    main()
