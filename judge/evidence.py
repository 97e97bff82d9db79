"""What a gathering module is asked, and what it returns."""

from typing import Literal

from pydantic import Field

from judge.record import Record
from judge.task import Requirement

EvidenceKind = Literal["code", "comment", "prose", "data", "output", "file", "action", "message"]
TRAJECTORY = "trajectory"
CHARS_PER_TOKEN = 4


class Evidence(Record):
    """A quote, and where it stands.

    With `lines` it quotes a file, and with `step` the trajectory or the trace that `source` names.
    With neither it states what a file or folder is, in the words of `Workspace.describe`. The judge
    checks the quote and sets `kind`, `place` and `screenshot` itself, whatever a module put there.
    """

    source: str
    quote: str
    lines: tuple[int, int] | None = None
    step: int | None = None
    kind: EvidenceKind = "file"
    place: str | None = None
    """The page, slide, sheet or cell, where `lines` count lines of extracted text."""
    note: str | None = None
    """A module's remark, such as "a stub". It is not part of the quote, and is not checked."""
    screenshot: str | None = None
    """The screen after a trace's step, as a file in the folder of traces."""

    @property
    def observed(self) -> bool:
        """Whether the judge saw this happen, when it ran the work."""
        return self.step is not None and self.source != TRAJECTORY

    @property
    def where(self) -> str:
        """The place as people write it: `src/auth.js:12-14`."""
        if self.step is not None:
            return f"{self.source} step {self.step}"
        if self.lines is None:
            return self.source
        first, last = self.lines
        span = f"{first}" if first == last else f"{first}-{last}"
        return f"{self.source}:{span}" + (f" ({self.place})" if self.place else "")

    @property
    def tokens(self) -> int:
        """An estimate of what this costs in a prompt."""
        return (len(self.quote) + len(self.source) + len(self.note or "")) // CHARS_PER_TOKEN + 1


class Match(Record):
    """A file or folder that a requirement is about."""

    how: Literal["exact", "near", "missing", "symbol", "content", "linked"]
    """`linked`: one of the files that work together on it, which come best first."""
    path: str | None = None
    """What was found; nothing when `how` is "missing"."""
    named: str | None = None
    """The path or glob as the requirement wrote it, if it wrote one."""


class Query(Record):
    """What to look for, in which files, and how much to bring back."""

    text: str
    paths: tuple[str, ...] = ()
    lines: tuple[int, int] | None = None
    tokens: int = Field(default=2_000, gt=0)
    ranked: bool = False
    """`paths` are candidates, best first: have the first ones whole, and do without the last."""
    in_order: bool = False
    """For `retrieve`: the run as it went, or its steps in the range `lines`, and no ranking."""
    requirement: Requirement | None = None
    """For `execute` and `interact`, the requirement. Their `text` is a command, or a lead."""


class Findings(Record):
    """A gathering module's answer, best evidence first."""

    evidence: tuple[Evidence, ...] = ()
    matches: tuple[Match, ...] = ()
    searched: str | None = None
    """What was looked through, in words. A fail that rests on absence lists this."""
    complete: bool = True
    """False if something that should have been looked through could not be."""
    makeshift: bool = False
    """It was found without an optional tool that a later run may have, so it is not remembered."""
