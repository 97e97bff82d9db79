"""Weaknesses in words."""

from judge.arena.diagnosis.records import Verdict, Weakness
from judge.arena.ranking.board import Board
from judge.figures import cell
from judge.sections import Section

VERDICTS: dict[Verdict, str] = {
    "clear": "beyond noise",
    "noise": "within noise",
    "not_behind": "not behind",
}
KEY = (
    "Against the average model, in points. Even equal models each have a worst figure, so "
    '"beyond noise" allows for picking it from those of all the models.'
)


def diagnosis_section(board: Board) -> Section | None:
    """A line for each model."""
    lines = [
        f"{row.model}: {'; '.join(map(_told, found))}."
        for row in board.ranked
        if (found := [one for one in (row.weakest_category, row.weakest_signal) if one])
    ]
    by_category = any(row.weakest_category for row in board.ranked)
    title = "Weakest category and signal" if by_category else "Weakest signal"
    return Section(title, lines=lines, key=KEY) if lines else None


def _told(weakness: Weakness) -> str:
    return f"{weakness.name} {cell(weakness.gap, 'points').text}, {VERDICTS[weakness.verdict]}"
