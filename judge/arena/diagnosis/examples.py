"""Conversations that show a weakness: the latest to be stored, and not the worst."""

from collections.abc import Sequence
from pathlib import Path

from judge.arena.diagnosis.excerpt import excerpt
from judge.arena.diagnosis.records import Example
from judge.arena.ranking.board import Board, Row, Standing
from judge.arena.signal import KINDS, Kind
from judge.arena.store import ArenaStore

_EXAMPLES = 2
_CANDIDATES = 40


def illustrated(board: Board, path: Path) -> Board:
    """The board with examples from its store for each weakness. None is shown twice."""
    with ArenaStore(path) as store:
        rows = tuple(_Search(board, store, row).illustrated() for row in board.models)
    return board.model_copy(update={"models": rows})


class _Search:
    """Through one model's conversations, of those that the ranking uses."""

    def __init__(self, board: Board, store: ArenaStore, row: Row) -> None:
        self._board, self._store, self._row = board, store, row
        self._shown: set[str] = set()

    def illustrated(self) -> Row:
        category, signal, news = self._row.weakest_category, self._row.weakest_signal, {}
        if signal:
            found = self._of_signal(next(kind for kind in KINDS if kind == signal.name))
            news["weakest_signal"] = signal.model_copy(update={"examples": found})
        if category:
            part = next(part for part in self._board.categories if part.name == category.name)
            there = next(one for one in part.models if one.model == self._row.model)
            found = self._examples(self._bad(there), "category = ?", category.name)
            news["weakest_category"] = category.model_copy(update={"examples": found})
        return self._row.model_copy(update=news)

    def _bad(self, standing: Standing) -> list[Kind]:
        """The signals that count against a model, the costliest first."""
        weights = self._board.weights
        costs = {kind: weights[kind] * (gap.value or 0) for kind, gap in standing.signals.items()}
        return sorted((kind for kind in costs if weights[kind] < 0), key=costs.__getitem__)

    def _of_signal(self, kind: Kind) -> tuple[Example, ...]:
        """A good signal is missed where it could have come, and best shown by what came instead."""
        if kind in (bad := self._bad(self._row)):
            return self._examples([kind])
        missed = f"{kind} = 0 AND {'commands > 0' if kind == 'task_done' else 'turns > 1'}"
        return self._examples(bad, missed) or self._examples([], missed)

    def _examples(
        self, kinds: Sequence[Kind], condition: str = "1", *values: str
    ) -> tuple[Example, ...]:
        """Of different users, with any of `kinds`, and by preference with the first."""
        found: dict[object, Example] = {}
        for shows in [f"{kind} > 0" for kind in kinds] or ["1"]:
            for id, user in self._latest(f"{condition} AND {shows}", values):
                fresh = user not in found and id not in self._shown
                if fresh and (example := self._example(id, kinds)):
                    found[user] = example
                    self._shown.add(id)
                if len(found) == _EXAMPLES:
                    return tuple(found.values())
        return tuple(found.values())

    def _latest(self, condition: str, values: Sequence[str]) -> list[tuple[str, object]]:
        drawn = "propensity < 1" if self._board.causal else "1"
        return self._store.database.rows(
            "SELECT id, coalesce(user, number) FROM conversations"
            f" WHERE model = ? AND {drawn} AND {condition} ORDER BY number DESC LIMIT ?",
            self._row.model, *values, _CANDIDATES,
        )  # fmt: skip

    def _example(self, id: str, kinds: Sequence[Kind]) -> Example | None:
        """Its user may have been forgotten a moment ago."""
        if not (found := self._store.conversation(id)):
            return None
        signal = next((s for kind in kinds for s in found.signals if s.kind == kind), None)
        lines, later = excerpt(self._store.turns(id), signal)
        return Example(
            conversation=id, category=found.category, signal=signal, lines=lines, later=later
        )
