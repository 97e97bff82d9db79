"""From runs to a matrix."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from judge.errors import InputError
from judge.masking import mask
from judge.miniset.matrix import Floats, Indices, Matrix
from judge.miniset.reading.runs import Runs
from judge.spreadsheet.spellings import first_spellings
from judge.text import counted

MAX_CELLS = 5_000_000


@dataclass(frozen=True)
class Results:
    """A matrix, and what else its source said."""

    matrix: Matrix
    source: str = "the results"
    unsettled: frozenset[tuple[str, str]] = frozenset()
    """Each agent and task whose run was made, or is under way, and has given no outcome."""
    families: dict[str, str] = field(default_factory=dict)
    dates: dict[str, set[str]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def gather(parts: Sequence[Runs], source: str) -> Results:
    """Agents, tasks and measures are sorted by name, and trials are averaged."""
    agents = [agent for part in parts for agent in part.agents]
    tasks = [task for part in parts for task in part.tasks]
    agent_of, task_of = _names(agents, tasks), _names(tasks, agents)
    (rows, down), (columns, across) = _numbered(agents, agent_of), _numbered(tasks, task_of)
    if len(down) * len(across) > MAX_CELLS:
        size = f"{len(down):,} agents by {len(across):,} tasks"
        raise InputError(f"{source}: {size} is more than the limit of {MAX_CELLS:,} cells")
    cells, shape = np.where(columns < 0, -1, rows * len(across) + columns), (len(down), len(across))

    def means(pieces: Iterable[Sequence[float | None] | None]) -> Floats:
        whole = (p or [None] * len(part.agents) for p, part in zip(pieces, parts, strict=True))
        return _means(np.array([v for piece in whole for v in piece], float), cells, shape)

    names = sorted({name for part in parts for name in part.measures})
    process = {mask(name): means(part.measures.get(name) for part in parts) for name in names}
    process = {name: values for name, values in process.items() if np.isfinite(values).any()}
    costs = means(part.costs for part in parts)
    matrix = Matrix(
        down,
        across,
        means(part.outcomes for part in parts),
        tuple(process),
        np.stack(list(process.values()), axis=2) if process else None,
        costs if (costs > 0).any() else None,
    )
    unsettled = {(part.agents[at], part.tasks[at]) for part in parts for at in part.unsettled}
    return Results(
        matrix,
        source,
        frozenset((agent_of[agent], task_of[task]) for agent, task in unsettled),
        {agent_of[a]: mask(family) for part in parts for a, family in part.families.items()},
        {agent_of[a]: dates for part in parts for a, dates in part.dates.items()},
        (*(mask(note) for part in parts for note in part.notes), *_trials(parts, cells)),
    )


def safe_name(name: str) -> str:
    """Masked, and still unlike any other name."""
    masked = mask(name)
    return name if masked == name else f"{masked} {zlib.crc32(name.encode(errors='replace')):08x}"


def _names(names: Sequence[str], others: Sequence[str]) -> dict[str, str]:
    """A name in other letter case is a slip, unless both spellings have a result in common."""
    firsts = first_spellings(names)
    if len(set(firsts.values())) < len(firsts):
        seen: dict[tuple[str, str], str] = {}
        pairs = zip(names, others, strict=True)
        apart = {firsts[n] for n, other in pairs if seen.setdefault((firsts[n], other), n) != n}
        firsts = {name: name if first in apart else first for name, first in firsts.items()}
    return {name: safe_name(first) for name, first in firsts.items()}


def _numbered(names: Sequence[str], meant: dict[str, str]) -> tuple[Indices, tuple[str, ...]]:
    ordered = tuple(sorted(set(meant.values()) - {""}))
    places = {name: at for at, name in enumerate(ordered)}
    numbers = {name: places.get(own, -1) for name, own in meant.items()}
    return np.fromiter(map(numbers.__getitem__, names), np.intp, len(names)), ordered


def _means(values: Floats, cells: Indices, shape: tuple[int, int]) -> Floats:
    known, size = np.isfinite(values) & (cells >= 0), shape[0] * shape[1]
    counts = np.bincount(cells[known], minlength=size)
    sums = np.bincount(cells[known], values[known], minlength=size)
    return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan).reshape(shape)


def _trials(parts: Sequence[Runs], cells: Indices) -> list[str]:
    known = np.array([outcome is not None for part in parts for outcome in part.outcomes], bool)
    repeated = int((np.bincount(cells[known]) > 1).sum())
    return [f"Repeated trials are averaged, in {counted(repeated, 'cell')}."] if repeated else []
