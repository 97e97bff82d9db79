"""What a snapshot holds. It is part of a store's format."""

from typing import Literal
from zlib import crc32

from pydantic import Field

from judge.document import Section
from judge.evidence import Evidence
from judge.graph import SourceFile
from judge.record import Record
from judge.snapshot.surroundings import Surroundings, in_file
from judge.trajectory import Step


class Excerpt(Record):
    """What a file is, and some of its lines."""

    kind: Literal["code", "prose", "data", "image", "video", "binary"]
    summary: str
    language: str | None = None
    defect: str | None = None
    complete: bool = True
    total: int | None = None
    """How many lines the file has, if any were read."""
    stretches: dict[int, str] = {}  # noqa: RUF012
    """Lines that follow each other, under the number of the first."""
    cut: tuple[int, ...] = ()
    """The lines that were too long to keep whole."""
    sections: tuple[Section, ...] = ()
    source: SourceFile | None = None
    """What the graph says of these lines."""


class Listing(Record):
    """The names in a workspace, as `Workspace` has them."""

    files: dict[str, int]
    folders: tuple[str, ...]
    skipped: dict[str, str]
    unlisted: dict[str, str]
    has_work: bool
    """Some file is more than notes, stubs or an account of the work."""
    outline: dict[str, SourceFile]
    """The graph's files, with no symbols but those that share a name with a stub."""


class Log(Record):
    """Some steps of a trajectory, or else the name of the attachment that holds all of it."""

    length: int
    steps: tuple[Step, ...] = ()
    whole: str | None = None
    idle: bool = False
    """It shows too little work for the agent to be credited with holding back."""


class Snapshot(Record):
    """The parts of a workspace, a log and traces that a case's evidence comes from, masked.

    What many verdicts share is attached under a name that comes from its hash, so that a store
    keeps it once: pictures, the list of files, a whole log, and traces.
    """

    files: dict[str, Excerpt] = {}  # noqa: RUF012
    folders: dict[str, str] = {}  # noqa: RUF012
    """What `Workspace.describe` says of each."""
    listing: str | None = None
    """An attachment; None if no workspace was given."""
    pictures: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """For each file, the attachments that a model is shown of it."""
    log: Log | None = None
    traces: tuple[str, ...] = ()
    """Attachments."""
    screenshots: tuple[str, ...] = ()
    """Attachments, under the names that evidence knows them by."""
    quoted_steps: dict[str, Surroundings] = {}  # noqa: RUF012
    """The steps that the verdict quotes, by `step_key`."""
    attached: dict[str, bytes] = Field(default={}, exclude=True, repr=False)
    """The attachments of a snapshot that was just taken. They are no part of its JSON."""

    @property
    def attachments(self) -> tuple[str, ...]:
        """The names of all that is attached."""
        log = self.log.whole if self.log else None
        shared = (self.listing, log, *self.traces, *self.screenshots)
        return (*filter(None, shared), *(name for some in self.pictures.values() for name in some))

    def around(self, evidence: Evidence) -> Surroundings | None:
        """A quote in its context, or None if the snapshot has no more than the quote."""
        if evidence.step is not None:
            return self.quoted_steps.get(step_key(evidence))
        file = self.files.get(evidence.source)
        if file is None or evidence.lines is None:
            return None
        start = max((n for n in file.stretches if n <= evidence.lines[0]), default=None)
        if start is None:
            return None
        return in_file(evidence, file.stretches[start].split("\n"), start)


def step_key(evidence: Evidence) -> str:
    """Tells the quotes of steps apart."""
    return f"{evidence.where} {crc32(evidence.quote.encode(errors='replace')):x}"
