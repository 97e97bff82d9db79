"""Read agents' results, from wherever they are kept."""

from pathlib import Path

import numpy as np

from judge.folders import Location
from judge.miniset.matrix import Floats, Matrix
from judge.spreadsheet import Columns, number, read_tables

_KEYS = ("agent", "task", "outcome", "cost", "trial")


def load_matrix(path: Location) -> Matrix:
    """The results in a long table, with agents and tasks sorted by name."""
    table = read_tables(Path(path), Columns({key: (key,) for key in _KEYS}, _KEYS[:3]))[0]
    agents, rows = np.unique(table.column("agent"), return_inverse=True)
    tasks, columns = np.unique(table.column("task"), return_inverse=True)

    def means(at: int) -> Floats:
        values = np.array([number(cells[at]) for _, cells in table.rows], float)
        known = np.isfinite(values)
        sums, counts = np.zeros((2, len(agents), len(tasks)))
        np.add.at(sums, (rows[known], columns[known]), values[known])
        np.add.at(counts, (rows[known], columns[known]), 1)
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)

    others = {
        name: means(at) for at, name in enumerate(table.header) if at not in table.columns.values()
    }
    process = {name: values for name, values in others.items() if np.isfinite(values).any()}
    return Matrix(
        tuple(agents.tolist()),
        tuple(tasks.tolist()),
        means(table.columns["outcome"]),
        tuple(process),
        np.stack(list(process.values()), axis=2) if process else None,
        means(table.columns["cost"]) if "cost" in table.columns else None,
    )
