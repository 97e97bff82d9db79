"""What a user said after the agent had worked, with the context that gives it its meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from judge.arena.privacy import mask_personal
from judge.arena.signals.voice import sorted_lines, typed, unquoted
from judge.trajectory import Step, Trajectory

T = TypeVar("T")
LONGEST_QUOTE = 300
_BREAK = re.compile(
    r"(?<=[.!?;…])\s++|(?<=[。\uff01\uff1f])|\s(?=(?:but|however|although|except|unfortunately)\b)",
    re.I,
)
_APOSTROPHES = dict.fromkeys(map(ord, "'\u2019\u2018"))
_DRAWN_OUT = re.compile(r"([a-z])\1\1++")
_FILLED = re.compile(r'"_*+"')
_GREETING = re.compile(r"^\W*+(?:hi|hello|hey|welcome)\b|\?", re.IGNORECASE)
# A reaction stands at the start of a long message, or at its end.
_FIRST_CLAUSES, _LAST_CLAUSES = 8, 4
_EARLIER = 3
_REPLY_CHARS = 1_500


class Clause(NamedTuple):
    """A sentence, or the part of one on either side of a "but"."""

    quote: str
    """As it stands in the masked step."""
    plain: str
    """In lower case, with no apostrophes, and with nothing between quotation marks."""


@dataclass(frozen=True)
class Remark:
    """One turn of the user's. All its text is masked."""

    step: int
    parts: tuple[str, ...]
    """What the user typed or pasted, around anything that a harness added."""
    clauses: tuple[Clause, ...]
    """The user's own words."""
    error: str | None
    """The last line of a pasted error."""
    reply: str
    """The end of what the agent said last."""
    earlier: tuple[str, ...]
    """The user's last few turns, the latest first."""
    stopped: bool
    """The user has just interrupted the agent or refused one of its calls."""

    @property
    def words(self) -> str:
        """The user's own words, in plain form."""
        return " ".join(clause.plain for clause in self.clauses)


def remarks(run: Trajectory) -> Iterator[Remark]:
    """Each turn that can be about the agent's work. A subagent's prompts are no person's."""
    earlier: tuple[str, ...] = ()
    reply, worked, stopped = "", False, False
    for step in (step for step in run.steps if not step.depth):
        if step.role == "agent":
            reply, worked = step.text or reply, worked or _is_work(step, earlier)
            stopped = any(call.refused for call in step.calls)
        elif step.event == "interrupt":
            worked, stopped = worked or bool(earlier), True
        elif step.role == "user" and not step.event and (parts := typed(mask_personal(step.text))):
            if worked:
                yield _remark(step, parts, mask_personal(reply)[-_REPLY_CHARS:], earlier, stopped)
            earlier = ("\n".join(parts)[:_REPLY_CHARS], *earlier[: _EARLIER - 1])
            reply, stopped = "", False


def _is_work(step: Step, earlier: tuple[str, ...]) -> bool:
    """A greeting is not, but a log may begin in the middle, or after a slash command."""
    return bool(earlier or step.calls) or not _GREETING.search(step.text[:200])


def _remark(
    step: Step, parts: list[str], reply: str, earlier: tuple[str, ...], stopped: bool
) -> Remark:
    prose, errors = sorted_lines(parts)
    clauses = [clause for line in _ends(prose) for clause in _clauses(line)]
    error = errors[-1][:LONGEST_QUOTE] if errors else None
    return Remark(step.index, tuple(parts), tuple(_ends(clauses)), error, reply, earlier, stopped)


def _ends(items: list[T]) -> list[T]:
    return items[:_FIRST_CLAUSES] + items[_FIRST_CLAUSES:][-_LAST_CLAUSES:]


def _clauses(line: str) -> Iterator[Clause]:
    own, start = unquoted(line), 0
    for end in (*(found.end() for found in _BREAK.finditer(own)), len(own)):
        plain = _FILLED.sub('""', own[start:end]).lower().translate(_APOSTROPHES)
        plain = _DRAWN_OUT.sub(r"\1", plain)
        if plain.strip():
            quote = line[start:end].strip()[:LONGEST_QUOTE]
            yield Clause(quote, " ".join(plain.split())[: 2 * LONGEST_QUOTE])
        start = end
