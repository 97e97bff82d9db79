"""The time from a store, or from a CSV, to the leaderboard."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from benchmarks.arena.worlds import WORLDS
from judge.arena.conversation import Conversation, Turn
from judge.arena.dimensions.marks import Marks
from judge.arena.observations import Observations
from judge.arena.signal import KINDS, Signal
from judge.arena.store import ArenaStore

_TEXT = "The export still drops the last row of the table when the file has no final newline."


def write_csv(seen: Observations, path: Path) -> Path:
    """The table that `judge arena board` reads."""
    columns: dict[str, Iterable[object]] = {
        "conversation": [f"c{n}" for n in range(len(seen.model))],
        "model": np.array(seen.models)[seen.model],
        "user": [f"u{user}" for user in seen.user],
        "category": np.array(seen.categories)[seen.category],
        "propensity": ["" if np.isnan(chance) else chance for chance in seen.propensity],
        **{kind: (counts > 0).astype(int) for kind, counts in seen.signals.items()},
    }
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8")
    return path


def write_store(seen: Observations, path: Path) -> Path:
    """A store of observations that have lengths and times."""
    with ArenaStore(path, writable=True) as store:
        store.add(_conversation(seen, at) for at in range(len(seen.model)))
    return path


def _conversation(seen: Observations, at: int) -> tuple[Conversation, list[Turn]]:
    assert seen.turns is not None and seen.commands is not None and seen.time is not None
    signals = [
        Signal(
            kind=kind, step=2 * n + 2, quote=_TEXT, error="path" if kind == "exec_error" else None
        )
        for kind, counts in seen.signals.items()
        for n in range(int(counts[at]))
    ]
    conversation = Conversation(
        id=f"c{at}",
        model=seen.models[seen.model[at]],
        user=f"u{seen.user[at]}",
        category=seen.categories[seen.category[at]],
        time=datetime.fromtimestamp(seen.time[at], UTC),
        propensity=None if np.isnan(seen.propensity[at]) else seen.propensity[at],
        turns=int(seen.turns[at]),
        commands=int(seen.commands[at]),
        signals=tuple(signals),
        marks=Marks(),
    )
    steps = range(2 * conversation.turns)
    return conversation, [
        Turn(step=n, role="agent" if n % 2 else "user", text=_TEXT) for n in steps
    ]


def timings(conversations: int) -> Iterator[tuple[str, float, float]]:
    """What was run, on ten models and all signals, with its wall and CPU seconds."""
    world = replace(
        WORLDS["all at once"], conversations=conversations, users=conversations // 5, shares=None,
        effects=tuple(np.linspace(0.1, -0.1, 10)), replies=(3,) * 10, base=0.35, signals=KINDS,
    )  # fmt: skip
    seen = world.draw(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        store, table = write_store(seen, folder / "arena.sqlite"), write_csv(seen, folder / "a.csv")
        yield "CSV to terminal", *_timed(table)
        yield "store to terminal", *_timed(store)
        yield "store to page", *_timed(store, "--html", folder / "board.html")


def _timed(*arguments: str | Path) -> tuple[float, float]:
    start, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "judge", "arena", "board", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return time.perf_counter() - start, used
