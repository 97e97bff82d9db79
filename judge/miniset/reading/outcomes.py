"""A table's outcomes, with every cell that is none named at once."""

from collections.abc import Callable, Sequence

from judge.masking import mask
from judge.spreadsheet import Table, number
from judge.spreadsheet.outcomes import ADVICE, outcome_of
from judge.spreadsheet.spellings import folded, is_blank
from judge.tasks.fields import shown
from judge.text import counted, listed

Place = Callable[[int], tuple[int, str, str]]
"""From a cell's position to its row, its agent and its task."""

_UNDER_WAY = {"running", "pending"}
_NAMED = 5


def read_outcomes(
    table: Table, cells: Sequence[str], place: Place
) -> tuple[list[float | None], list[int]]:
    """Each cell's outcome, and the positions of the runs that were made and gave none."""
    distinct = set(cells)
    values = {cell: _value(cell) for cell in distinct if is_outcome(cell)}
    if len(values) < len(distinct):
        wrong = [at for at, cell in enumerate(cells) if cell not in values]
        raise table.error(_refusal(cells, wrong, place))
    words = {cell for cell, value in values.items() if value is None and not is_blank(cell)}
    unsettled = [at for at, cell in enumerate(cells) if cell in words] if words else []
    return list(map(values.__getitem__, cells)), unsettled


def is_outcome(cell: str) -> bool:
    """Whether a cell gives an outcome, or says that there is none."""
    try:
        _value(cell)
    except ValueError:
        return False
    return True


def _value(cell: str) -> float | None:
    return None if folded(cell) in _UNDER_WAY else outcome_of(cell)


def _refusal(cells: Sequence[str], wrong: Sequence[int], place: Place) -> str:
    def named(at: int) -> str:
        row, agent, task = place(at)
        return f"{shown(mask(cells[at]))} in row {row} (agent {mask(agent)}, task {mask(task)})"

    values = [number(cell) for cell in {cells[at] for at in wrong}]
    numbers = [value for value in values if value is not None]
    fault = "out of range" if len(numbers) == len(values) else "not understood"
    percents = len(wrong) > _NAMED and numbers and all(1 < value <= 100 for value in numbers)
    places = listed([*map(named, wrong[:_NAMED]), *[""] * len(wrong[_NAMED:])], _NAMED)
    advice = f"{ADVICE}, or leave a missing result blank"
    advice += ". Percentages need their % sign" if percents else ""
    return f"{counted(len(wrong), 'outcome')} {fault}: {places}; {advice}"
