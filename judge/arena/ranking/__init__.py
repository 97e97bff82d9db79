"""Net improvement: each model's weighted signals against the average model's."""

from judge.arena.ranking.board import Board, Pair, Part, Row, Standing
from judge.arena.ranking.shares import share_warnings
from judge.arena.ranking.source import rank_file
from judge.arena.ranking.standings import rank
from judge.arena.ranking.weights import DEFAULT_WEIGHTS, Weights

__all__ = [
    "DEFAULT_WEIGHTS",
    "Board",
    "Pair",
    "Part",
    "Row",
    "Standing",
    "Weights",
    "rank",
    "rank_file",
    "share_warnings",
]
