"""One way of setting up the judge, and the usual lists of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.case import Budget
from judge.models.chat import ChatModel
from judge.registry import OFF, SLOTS

BASE, PLAIN = "base", "plain"
_ONLY_CHECK = "only-check"


@dataclass(frozen=True)
class Configuration:
    """A named judge. With `plain_tokens` it is the plain baseline, shown that much source."""

    name: str = BASE
    model: str | ChatModel | None = None
    base_url: str | None = None
    modules: Mapping[str, object] = field(default_factory=dict)
    profile: Path | None = None
    budget: Budget = field(default_factory=Budget)
    plain_tokens: int | None = None

    def with_modules(self, name: str, **modules: object) -> "Configuration":
        """The same under another name, with some slots filled differently."""
        return replace(self, name=name, modules={**self.modules, **modules})


def plain(base: Configuration, tokens: int) -> Configuration:
    """The plain baseline, on the base's model."""
    return Configuration(PLAIN, base.model, base.base_url, plain_tokens=tokens)


def leave_one_out(base: Configuration, trajectories: bool) -> Iterator[Configuration]:
    """The base without each of its modules in turn."""
    for slot in _optional_slots(base, trajectories):
        yield base.with_modules(f"no-{slot}", **{slot: OFF})


def add_one(base: Configuration, trajectories: bool) -> Iterator[Configuration]:
    """`check` alone, then with one more module each time, up to the last before the base."""
    slots = _optional_slots(base, trajectories)
    for added in range(len(slots)):
        name = f"plus-{slots[added - 1]}" if added else _ONLY_CHECK
        yield base.with_modules(name, **dict.fromkeys(slots[added:], OFF))


def _optional_slots(base: Configuration, trajectories: bool) -> list[str]:
    """Without `check` there are no verdicts, and without a trajectory `retrieve` is never asked."""
    idle = ("check",) if trajectories else ("check", "retrieve")
    return [slot for slot in SLOTS if slot not in idle and base.modules.get(slot) != OFF]
