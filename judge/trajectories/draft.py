"""A run while it is read. Its steps are handed on as they settle, so a log can be streamed."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from judge.trajectories.cleaning import clean, clean_text
from judge.trajectories.turn import Call, Turn
from judge.trajectory import Step, Tool, Trajectory

__all__ = ["Call", "Run", "Turn"]

OPEN_STEPS = 2_000
"""A step can be changed, and its calls answered, until this many more have been added."""
OPEN_CHARACTERS = 24_000_000
"""Or until the later steps hold this much text, in a log that is streamed."""

_ALWAYS_OPEN = 16
_LOOKED_AT = 200


@dataclass(eq=False)
class Run:
    """What a reader fills in. The fields mean what `Trajectory`'s do; text is cleaned for it."""

    id: str | None = None
    agent: str | None = None
    model: str | None = None
    task: str | None = None
    trial: int | None = None
    user: str | None = None
    labels: dict[str, str] = field(default_factory=dict)
    folder: str | None = None
    ended: str | None = None
    seconds: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    reward: float | None = None
    expected_calls: list[Call] | None = None
    tools: list[Tool] = field(default_factory=list)
    unrecorded: set[Literal["failures", "user_turns"]] = field(default_factory=set)
    unknown: Counter[str] = field(default_factory=Counter)
    """Count here each record whose type the reader does not know."""

    def __post_init__(self) -> None:
        self._kept: list[Step] = []
        self.take: Callable[[Step], None] = self._kept.append
        """Gets each step as it settles. The loader may replace it, and then none is kept."""
        self._open: deque[Turn] = deque()
        self._waiting: dict[Call, tuple[Turn, str | None]] = {}
        self._by_id: dict[str | None, dict[Call, None]] = {}
        self._settled = 0
        self._sums: dict[str, Any] = {}
        self._span: list[datetime] = []
        self._models: Counter[str] = Counter()

    @property
    def last(self) -> Turn | None:
        """The step that was added last."""
        return self._open[-1] if self._open else None

    def add(self, turn: Turn, calls: Iterable[Call] = ()) -> Turn:
        """Add the next step."""
        self._open.append(turn)
        for call in calls:
            self.call(turn, call)
        if len(self._open) > OPEN_STEPS:
            self._settle()
        return turn

    def call(self, turn: Turn, call: Call) -> Call:
        """Add a call to a step. Unless it has its result, `answered` can find it."""
        turn.calls.append(call)
        if call.result is None:
            self._waiting[call] = turn, call.id
            self._by_id.setdefault(call.id, {})[call] = None
        return call

    def answered(self, id: str | None, name: str | None = None) -> Call | None:
        """The waiting call that a result belongs to, once: by id, or else by its tool's name.

        Ids are reused, so the latest step goes first, and within a step the first call.
        """
        same = self._by_id.get(id, ()) if id else ()
        if len(same) == 1:
            return self._stop_waiting(next(iter(same)))
        # A result with an id belongs to no call that has another.
        among = same or (self._by_id.get(None) or self._by_id.get("", {}) if id else self._waiting)
        fitting = [c for c in islice(reversed(among), _LOOKED_AT) if same or name in (None, c.name)]
        latest = [c for c in fitting if self._waiting[c][0] is self._waiting[fitting[0]][0]]
        return self._stop_waiting(latest[-1]) if latest else None

    def lighten(self) -> None:
        """Settle the oldest steps, if the open ones hold too much text."""
        size = 0
        for kept, turn in enumerate(reversed(self._open)):
            if (size := size + turn.size) > OPEN_CHARACTERS and kept >= _ALWAYS_OPEN:
                for _ in range(len(self._open) - kept):
                    self._settle()
                return

    def finished(self, format: str, source: str, warnings: Iterable[str] = ()) -> Trajectory:
        """The record. Totals that the reader left out are made from the steps."""
        while self._open:
            self._settle()
        if self._span and self._span[1] > self._span[0]:
            self._sums["seconds"] = (self._span[1] - self._span[0]).total_seconds()
        own = {name: clean(getattr(self, name)) for name in _FACTS}
        derived = self._sums | {
            "model": max(self._models, key=self._models.__getitem__, default=None)
        }
        expected = self.expected_calls
        return Trajectory(
            **{name: derived.get(name) if value is None else value for name, value in own.items()},
            format=format,
            source=source,
            labels=clean(self.labels),
            steps=tuple(self._kept),
            tools=tuple(Tool(**clean(dict(tool))) for tool in self.tools),
            expected_calls=None if expected is None else tuple(c.settled() for c in expected),
            unrecorded=tuple(sorted(self.unrecorded)),
            unknown_records={clean_text(kind): count for kind, count in self.unknown.items()},
            warnings=tuple(warnings),
        )

    def _stop_waiting(self, call: Call) -> Call:
        _, id = self._waiting.pop(call)
        del self._by_id[id][call]
        if not self._by_id[id]:
            del self._by_id[id]
        return call

    def _settle(self) -> None:
        turn = self._open.popleft()
        for call in turn.calls:
            if call in self._waiting:
                self._stop_waiting(call)
        step = turn.settled(self._settled)
        self._settled += 1
        if time := step.time:
            span = self._span = self._span or [time, time]
            if time > span[1]:
                span[1] = time
            elif time < span[0]:
                span[0] = time
        # A simulated user's tokens are not the agent's.
        if step.role != "user":
            self._add_up(step)
        self.take(step)

    def _add_up(self, step: Step) -> None:
        spent = step.seconds, step.input_tokens, step.output_tokens, step.cost
        for name, value in zip(_ADDED_UP, spent, strict=True) if spent != _NOTHING_SPENT else ():
            if value is not None:
                self._sums[name] = self._sums.get(name, 0) + value
        if step.model and step.role == "agent" and not step.depth:
            self._models[step.model] += 1


_NOTHING_SPENT = (None, None, None, None)
_ADDED_UP = ("seconds", "input_tokens", "output_tokens", "cost")
_FACTS = ("id", "agent", "model", "task", "trial", "user", "folder", "ended", "reward", *_ADDED_UP)
