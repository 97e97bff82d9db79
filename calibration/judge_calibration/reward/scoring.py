"""Score what a path holds, if it is of the model's kind."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judge.arena.store import is_store
from judge.errors import InputError
from judge.recorder import Recorder
from judge.reward import RewardModel
from judge.trace import Trace
from judge.trajectories import load_trajectories
from judge_calibration.reward.conversations import scored_turns
from judge_calibration.reward.views import ScoredTrace


def scored_in(path: Path, model: RewardModel) -> list[ScoredTrace]:
    """A score for each visit, or for each of the agent's turns."""
    if model.reads == "conversations":
        if not is_store(path) and _holds(lambda: _visits(path)):
            model.must_read("visits")
        return list(scored_turns(model, path))
    try:
        visits = _visits(path)
    except InputError:
        if is_store(path) or _holds(lambda: next(iter(load_trajectories(path, lambda _: None)), 0)):
            model.must_read("conversations")
        raise
    return [
        ScoredTrace(source=str(path), trace=t.name, task=t.task, **dict(model.score(t)))
        for t in visits
    ]


def _visits(path: Path) -> list[Trace]:
    found = [t for t in Recorder.load(path).all() if path.is_file() or t.name.startswith("visit ")]
    if not found:
        raise InputError(f"{path}: it holds no visit; to score another trace, name its file")
    return found


def _holds(read: Callable[[], object]) -> bool:
    with suppress(InputError):
        return bool(read())
    return False
