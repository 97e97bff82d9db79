"""Labelled turns, and the F1 of a reading of them."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from judge.arena.signal import SAID
from judge.estimate import Estimate
from judge.interval import Floats, Totals, estimate
from judge.trajectories import load_trajectories
from judge.trajectory import Role, Step, Trajectory

HERE = Path(__file__).parent
_ROLES: dict[str, Role] = {
    "user": "user",
    "assistant": "agent",
    "system": "system",
    "tool": "environment",
}


@dataclass(frozen=True)
class Turn:
    """The labels are those of the run's last step."""

    run: Trajectory
    labels: frozenset[str]
    unit: str
    """Turns of one conversation are not independent."""
    language: str = "en"
    hard: str | None = None


def written(path: Path) -> list[Turn]:
    """From JSON Lines of `messages`, `labels`, `language` and `hard`: a file, or a folder."""
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    lines = (line for file in files for line in file.read_text("utf-8").split("\n"))
    return [_turn(json.loads(line)) for line in lines if line.strip()]


def _turn(row: dict[str, Any]) -> Turn:
    steps = tuple(
        Step(index=index, role=_ROLES[message["role"]], text=message["content"] or "")
        for index, message in enumerate(row["messages"])
    )
    run, labels = Trajectory(format="openai_chat", steps=steps), frozenset(row["labels"]) - {"none"}
    return Turn(run, labels, steps[0].text, row.get("language") or "en", row.get("hard"))


def public(folder: Path) -> Iterator[Turn]:
    """The follow-up turns in the public trajectories, of which only the labels are kept here."""
    runs = cache(lambda file: list(load_trajectories(folder / file)))
    with (HERE / "public-labels.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            run = runs(row["file"])[int(row["run"]) - 1]
            run = run.model_copy(update={"steps": run.steps[: int(row["step"]) + 1]})
            yield Turn(run, frozenset(row["labels"].split()), f"{row['file']} {row['run']}")


def f1(turns: Sequence[Turn], found: Sequence[set[str]], kinds: Sequence[str] = SAID) -> Estimate:
    """The mean F1 of those of some kinds that are among the labels."""
    kinds = [kind for kind in kinds if any(kind in turn.labels for turn in turns)]
    if not kinds:
        return Estimate(undefined="no turn has this label")
    columns = []
    for kind in kinds:
        true, said = np.array([[kind in t.labels for t in turns], [kind in f for f in found]])
        columns += [true & said, true ^ said]
    totals = Totals.of(columns, [turn.unit for turn in turns], np.eye(len(columns)), "conversation")
    return estimate(_mean_f1, totals)


def _mean_f1(*totals: Floats) -> Floats:
    hits, errors = np.array(totals[::2]), np.array(totals[1::2])
    return np.asarray((2 * hits / (2 * hits + errors)).mean(axis=0))
