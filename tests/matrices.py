"""Simulated results of agents on tasks, and the files that hold them."""

import json

import numpy as np
from typer.testing import CliRunner

from judge.cli import app
from judge.miniset.matrix import Matrix


def simulated(agents=30, tasks=40, seed=0):
    """Agents grow stronger, and tasks harder, in the order of their names."""
    rng = np.random.default_rng(seed)
    odds = 1.5 * (np.linspace(-1.5, 1.5, agents)[:, None] - np.linspace(-2.5, 2.5, tasks))
    outcomes = (rng.random(odds.shape) < 1 / (1 + np.exp(-odds))).astype(float)
    names = (
        tuple(f"{mark}{n:03}" for n in range(count))
        for mark, count in (("a", agents), ("t", tasks))
    )
    return Matrix(*names, outcomes)


def write_long(file, matrix, **columns):
    """`columns` are functions of a row and a column of the matrix."""
    lines = [",".join(["agent,task,outcome", *columns])]
    for (row, column), outcome in np.ndenumerate(matrix.outcomes):
        more = [str(cell(row, column)) for cell in columns.values()]
        cells = [
            matrix.agents[row],
            matrix.tasks[column],
            "" if np.isnan(outcome) else f"{outcome:g}",
        ]
        lines.append(",".join(cells + more))
    file.write_text("\n".join(lines) + "\n")
    return file


def newcomer(tasks, outcomes, name="new"):
    return Matrix((name,), tuple(tasks), np.array([outcomes], float))


def miniset_command(*arguments):
    return CliRunner().invoke(app, ["miniset", *map(str, arguments)], catch_exceptions=False)


def miniset_json(*arguments):
    document = json.loads(miniset_command(*arguments, "--json").stdout)
    assert document["format"] == 1
    return document
