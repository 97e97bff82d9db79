"""Score the reading of signals on a set of labelled turns."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.signals.turns import HERE, Turn, f1, public, written
from judge.arena.signal import SAID
from judge.arena.signals import SignalReader
from judge.arena.signals.reader import RunSignals
from judge.cli.console import reporting_errors
from judge.estimate import share

Read = tuple[Turn, RunSignals]


def kinds_found(turn: Turn, run: RunSignals) -> set[str]:
    last = turn.run.steps[-1].index
    return {signal.kind for signal in run.signals if signal.step == last and signal.kind in SAID}


def row(name: str, read: Sequence[Read]) -> str:
    turns, found = [turn for turn, _ in read], [kinds_found(*pair) for pair in read]
    asked = [turn.run.steps[-1].index in run.by_model for turn, run in read]
    cells = [
        f1(turns, found).text(),
        *(f"{f1(turns, found, [k]).text()}, n={sum(k in t.labels for t in turns)}" for k in SAID),
        share(asked, [turn.unit for turn in turns], "conversation").text("percent"),
    ]
    return f"| {name} | {len(turns)} | {' | '.join(cells)} |"


def lines(read: Sequence[Read], real: Sequence[Read]) -> Iterator[str]:
    yield f"| Turns | n | Macro F1 | {' | '.join(SAID)} | Decided by the model |"
    yield "|---" * (len(SAID) + 4) + "|"
    groups = {
        "all": read,
        "English": [pair for pair in read if pair[0].language == "en"],
        "other languages": [pair for pair in read if pair[0].language != "en"],
        "public logs": real,
    }
    yield from (row(name, group) for name, group in groups.items() if group)
    yield "\nTurns with exactly the right labels, by hard case:"
    for tag in sorted({turn.hard for turn, _ in read if turn.hard}):
        right = [kinds_found(turn, run) == turn.labels for turn, run in read if turn.hard == tag]
        yield f"  {tag}: {sum(right)} of {len(right)}"
    if failed := sum(len(run.undecided) for _, run in (*read, *real)):
        yield f"\nThe model failed on {failed} turns, which count as the rules read them."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", help="fitting, reporting, or the path of a file or a folder")
    parser.add_argument("--public", type=Path, help="the folder of public trajectories")
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--batch", type=Path)
    parser.add_argument("--wait", action="store_true")
    options = parser.parse_args()
    path = HERE / options.set if (HERE / options.set).exists() else Path(options.set)
    if not path.exists() or not (turns := written(path)):
        parser.error(f"{options.set}: no labelled turns there")
    every = [*turns, *(public(options.public) if options.public else ())]
    reader = SignalReader(options.model, options.base_url, options.batch, options.wait)
    read = list(zip(every, reader.read_all(turn.run for turn in every), strict=True))
    print(f"Model: {reader.model}. The turns are model-labelled.\n")
    print("\n".join(lines(read[: len(turns)], read[len(turns) :])))


if __name__ == "__main__":
    with reporting_errors():
        main()
