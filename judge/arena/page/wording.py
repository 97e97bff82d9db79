"""The page's sentences that depend on the figures."""

from judge.arena.diagnosis.records import Weakness
from judge.arena.ranking.board import Board
from judge.text import listed

_LABELS = {"exec_error": "execution error", "task_done": "task done"}


def label(kind: str) -> str:
    """A signal's name for people."""
    return _LABELS.get(kind, kind)


def headline(board: Board) -> str:
    """What can be said of first place."""
    first = [row.model for row in board.ranked if row.rank_range and row.rank_range[0] == 1]
    if not board.ranked:
        return "There is too little data to rank any model yet."
    if not any(pair.different for pair in board.pairs):
        return "No two models differ beyond noise."
    if len(first) == 1:
        return f"{first[0]} is ahead of every other ranked model."
    return f"First place is open between {listed(first, 5)}."


def meaning(weakness: Weakness) -> str:
    """What its verdict means."""
    picked = f"the worst of {weakness.among}" if weakness.among > 1 else "the only one measured"
    return {
        "clear": f"It is {picked}, and further behind than chance explains.",
        "noise": f"It is {picked}, and chance alone could put it this far behind.",
        "not_behind": f"It is {picked}, and even there the estimate is no worse than average.",
    }[weakness.verdict]


def counting(board: Board) -> str:
    """What each signal's rate is a share of."""
    if not (rates := [label(kind) for kind, how in board.counted.items() if how == "rate"]):
        return "Each counts once in a conversation."
    return f"Counted per reply or command, and not once in a conversation: {listed(rates)}."
