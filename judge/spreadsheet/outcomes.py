"""How a table says which agent did which task, and how the run ended."""

from judge.spreadsheet.cells import number
from judge.spreadsheet.spellings import folded, is_blank, verdict_of

HEADINGS = {
    "outcome": (
        "outcome", "success", "reward", "resolved", "passed", "verdict", "score", "result",
        "solved", "correct", "pass",
    ),
    "agent": ("agent", "agentid", "agentname", "model", "modelname", "system"),
    "task": ("task", "taskid", "taskname", "instanceid", "instance"),
    "trial": ("trial", "epoch", "attempt"),
}  # fmt: skip
ADVICE = "write pass, fail or a number from 0 to 1"
_WORDS = {"resolved": 1.0, "solved": 1.0, "unresolved": 0.0, "unsolved": 0.0}


def outcome_of(cell: str) -> float | None:
    """From 0 to 1, or None for a blank, `unknown` or `error`. Raises `ValueError` for the rest."""
    if (value := number(cell.strip())) is not None and 0 <= value <= 1:
        return value
    if (verdict := verdict_of(cell)) or is_blank(cell):
        return {"pass": 1.0, "fail": 0.0}.get(verdict or "")
    if (word := folded(cell)) in _WORDS:
        return _WORDS[word]
    raise ValueError(cell)
