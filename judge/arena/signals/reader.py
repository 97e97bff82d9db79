"""Read all the signals of a run: by rules, and then by a model where the rules are in doubt."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from judge.arena.privacy import mask_personal
from judge.arena.signal import KINDS, Kind, Signal
from judge.arena.signals.deciders import Decision, Embedded, Remote
from judge.arena.signals.remarks import remarks
from judge.arena.signals.rules import Reading, read_by_rule
from judge.arena.signals.tools import tool_signals
from judge.errors import ModelError
from judge.folders import Location, cache_folder
from judge.models.chat import ChatModel
from judge.models.choice import choose_backend
from judge.record import Record
from judge.trajectory import Trajectory

_log = logging.getLogger("judge")


class Undecided(Record):
    """A doubtful turn on which the model failed. The rules' reading of it stands."""

    step: int
    cause: str


class RunSignals(Record):
    """What one run shows. All its text is masked."""

    source: str | None
    id: str | None
    model: str | None
    """The agent's."""
    signals: tuple[Signal, ...]
    turns_read: int
    """The user's turns that came after some work of the agent's."""
    by_model: tuple[int, ...] = ()
    """The steps that a model decided, whether or not it found a signal."""
    undecided: tuple[Undecided, ...] = ()


class SignalReader:
    """Its arguments are `Judge`'s: `model` is "local", "rules" or a remote model's name."""

    def __init__(
        self,
        model: str | ChatModel | None = None,
        base_url: str | None = None,
        batch: Location | None = None,
        wait: bool = False,
        cache: Location | bool = True,
    ) -> None:
        backend = choose_backend(model, base_url, Path(batch) if batch else None, wait)
        chat, folder = backend.chat, cache_folder(cache)
        self._decider = Remote(chat, folder) if chat else Embedded(backend.name)

    @property
    def model(self) -> str:
        """What decides doubtful turns. It becomes "rules" if the embedded model cannot be had."""
        return self._decider.name

    def read(self, run: Trajectory) -> tuple[Signal, ...]:
        """The signals of one run, in the order of its steps. A model's failure is a warning."""
        return self.read_all([run])[0].signals

    def read_all(self, runs: Iterable[Trajectory]) -> list[RunSignals]:
        """Quicker than one run at a time. `WaitingForBatch` comes once all requests are written."""
        ruled = [_by_rule(run) for run in runs]
        doubts = [reading for _, doubted in ruled for reading in doubted]
        decisions = iter(self._decider.decide(doubts) if doubts else ())
        return [_settled(run, [(r, next(decisions)) for r in doubted]) for run, doubted in ruled]


def _by_rule(run: Trajectory) -> tuple[RunSignals, list[Reading]]:
    """What is sure, and what is in doubt. The run itself need not be kept."""
    readings = [read_by_rule(remark) for remark in remarks(run)]
    sure = [s for r in readings if r.sure for s in _signals(r, r.kinds, "rule")]
    source, id, model = (name and mask_personal(name) for name in (run.source, run.id, run.model))
    signals = (*sure, *tool_signals(run))
    found = RunSignals(source=source, id=id, model=model, signals=signals, turns_read=len(readings))
    return found, [reading for reading in readings if not reading.sure]


def _settled(run: RunSignals, doubts: list[tuple[Reading, Decision]]) -> RunSignals:
    signals, by_model, undecided = list(run.signals), [], []
    for reading, decision in doubts:
        step = reading.remark.step
        if isinstance(decision, dict):
            signals += _signals(reading, decision, "model")
            by_model.append(step)
        else:
            signals += _signals(reading, reading.kinds, "rule")
        if isinstance(decision, ModelError):
            undecided.append(Undecided(step=step, cause=(cause := mask_personal(str(decision)))))
            name = run.id or run.source or "a run"
            _log.warning("%s, step %s is read by rules alone: %s", name, step, cause)
    signals.sort(key=lambda signal: (signal.step, KINDS.index(signal.kind)))
    news = {"signals": tuple(signals), "by_model": tuple(by_model), "undecided": tuple(undecided)}
    return run.model_copy(update=news)


def _signals(
    reading: Reading, kinds: dict[Kind, str], by: Literal["rule", "model"]
) -> list[Signal]:
    return [Signal(kind=k, step=reading.remark.step, quote=q, by=by) for k, q in kinds.items()]
