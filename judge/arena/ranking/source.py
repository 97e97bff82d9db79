"""The board of a file: a store, or a table."""

import logging
from pathlib import Path

from judge.arena.dimensions.marks import DEFAULT_WITHIN
from judge.arena.observations import Observations
from judge.arena.ranking.board import Board, Counting
from judge.arena.ranking.sample import subset
from judge.arena.ranking.sheet import read_sheet
from judge.arena.ranking.standings import rank
from judge.arena.ranking.weights import Weights
from judge.arena.store import ArenaStore, is_store
from judge.errors import InputError

_log = logging.getLogger("judge")


def rank_file(
    path: Path,
    weights: Weights | None = None,
    *,
    counting: Counting | None = None,
    randomized_only: bool = False,
    seed: int = 0,
    within_turns: int = DEFAULT_WITHIN,
) -> Board:
    """`rank` for a store or a table. Each of the board's warnings is also logged."""
    # The diagnosis and the dimensions import this package.
    from judge.arena.diagnosis.examples import illustrated
    from judge.arena.diagnosis.weakest import diagnosed
    from judge.arena.dimensions.estimates import dimensions

    seen, warnings = _read(path)
    if randomized_only:
        seen = subset(seen, seen.propensity > 0)
    if not len(seen.model):
        raise InputError(
            f"{path}: it holds no conversation{' with a probability' * randomized_only}"
        )
    warnings += [
        f"no {k} is recorded, so its weight changes nothing"
        for k in weights or ()
        if k not in seen.signals
    ]
    try:
        board = rank(seen, weights, counting=counting, seed=seed)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for warning in (warnings := [*warnings, *board.warnings]):
        _log.warning("%s: %s", path, warning)
    found = dimensions(seen, [row.model for row in board.models], within_turns)
    board = diagnosed(board.model_copy(update={"warnings": tuple(warnings), "dimensions": found}))
    return illustrated(board, path) if is_store(path) else board


def _read(path: Path) -> tuple[Observations, list[str]]:
    if not is_store(path):
        return read_sheet(path)
    with ArenaStore(path) as store:
        return store.observations(), []
