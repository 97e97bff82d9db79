"""A snapshot in the place of the work. Whatever it lacks raises `NotStored`, and is never empty."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import BinaryIO, Generic, TypeVar, overload

from judge.context import Context
from judge.document import Document
from judge.documents.vision import Pictured
from judge.graph import Graph, SourceFile
from judge.idleness import take_as_known
from judge.once import Once
from judge.recorder import Recorder
from judge.snapshot.contents import Excerpt, Listing, Log, Snapshot
from judge.trace import Trace
from judge.trajectory import Step, Trajectory
from judge.workspace import Workspace

T = TypeVar("T")


class NotStored(OSError):
    """A check asked for a part of the work that the snapshot does not hold."""


@dataclass(frozen=True)
class Gaps:
    """What was asked for in vain. A check may take an unreadable file in its stride."""

    met: list[str] = field(default_factory=list)

    def at(self, what: str) -> NotStored:
        """The error to raise."""
        self.met.append(what)
        return NotStored(f"{what} was not stored")


@dataclass(frozen=True)
class _Some(Sequence[T], Generic[T]):
    """Some of a file's lines or a log's steps. Only what is `whole` can be gone through."""

    held: Mapping[int, T]
    total: int | None
    whole: bool
    name: str
    gaps: Gaps

    def __len__(self) -> int:
        if self.total is None:
            raise self.gaps.at(f"the text of {self.name}")
        return self.total

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        wanted = range(len(self))[index]
        places = [wanted] if isinstance(wanted, int) else wanted
        if (index == slice(None) and not self.whole) or any(n not in self.held for n in places):
            raise self.gaps.at(f"the rest of {self.name}")
        return self.held[wanted] if isinstance(wanted, int) else [self.held[n] for n in wanted]


class StoredWorkspace(Workspace):
    """It lists every file, and holds the parts of them that a snapshot does."""

    def __init__(self, snapshot: Snapshot, listing: Listing | None, gaps: Gaps) -> None:
        super().__init__(None)
        self.snapshot, self._gaps = snapshot, gaps
        if listing:
            self.given, self.files, self.folders = True, listing.files, set(listing.folders)
            self.skipped, self.unlisted = listing.skipped, listing.unlisted

    def open(self, path: str) -> BinaryIO:
        names = self.snapshot.pictures.get(path, ())
        shown = [self.snapshot.attached[name] for name in names]
        return Pictured(shown, lambda: self._gaps.at(f"the file {path} itself"))

    def is_file(self, path: str) -> bool:
        return path in self.files or path in self.snapshot.files

    def is_folder(self, path: str) -> bool:
        return path in self.snapshot.folders or path.rstrip("/") in self.folders

    def document(self, path: str) -> Document:
        if (excerpt := self.snapshot.files.get(path)) is None:
            raise self._gaps.at(path) if self.is_file(path) else FileNotFoundError(path)
        return self._once(path, lambda: _document(path, excerpt, self._gaps))

    def describe(self, path: str) -> str:
        if not self.is_folder(path):
            return super().describe(path)
        if path not in self.snapshot.folders:
            raise self._gaps.at(f"the description of {path}")
        return self.snapshot.folders[path]


class StoredTraces(Recorder):
    """A snapshot's traces, and the screenshots that its evidence names."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._attached = snapshot.attached
        traces = (Trace.model_validate_json(self._attached[name]) for name in snapshot.traces)
        self._traces = {trace.name: trace for trace in traces}

    def picture(self, name: str | None) -> bytes | None:
        return self._attached.get(name or "")

    def add_to(self, recorder: Recorder) -> None:
        """Have another recorder keep them too."""
        for trace in map(recorder.keep, self.all()):
            for picture in filter(None, (self.picture(step.screenshot) for step in trace.steps)):
                recorder.keep_picture(picture)


class Restored:
    """A snapshot, with all that is `attached` to it, read once. Raises `ValueError` if damaged."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        parts, listing, log = snapshot.attached, snapshot.listing, snapshot.log
        self._listing = Listing.model_validate_json(parts[listing]) if listing else None
        self._run = Trajectory.model_validate_json(parts[log.whole]) if log and log.whole else None
        self._graph = _graph(snapshot, self._listing)
        self.traces = StoredTraces(snapshot)

    def within(self, context: Context, gaps: Gaps | None = None) -> Context:
        """A context's models and task, with the snapshot as the work.

        A check is given `gaps`. Without, steps that were not stored are blank, which suits the
        rules of evidence: they were told beforehand whether the agent did anything.
        """
        listing, log = self._listing, self._snapshot.log
        stored = replace(
            context,
            workspace=StoredWorkspace(self._snapshot, listing, gaps or Gaps()),
            graph=self._graph,
            trajectory=self._run or (_some_steps(log, gaps) if log else None),
            traces=self.traces,
            once=Once(),
        )
        acted = not log.idle if log and not log.whole else None
        take_as_known(stored, work=listing.has_work if listing else None, acted=acted)
        return stored


def _some_steps(log: Log, gaps: Gaps | None) -> Trajectory:
    held, blank = {step.index: step for step in log.steps}, Step(index=0, role="system")
    steps: Sequence[Step]
    if gaps:
        steps = _Some(held, log.length, whole=False, name="the trajectory", gaps=gaps)
    else:
        steps = tuple(held.get(index, blank) for index in range(log.length))
    return Trajectory(format="stored", steps=()).model_copy(update={"steps": steps})


def _document(path: str, excerpt: Excerpt, gaps: Gaps) -> Document:
    stretches = excerpt.stretches.items()
    held = {n: line for at, text in stretches for n, line in enumerate(text.split("\n"), at - 1)}
    return Document(
        path=path,
        kind=excerpt.kind,
        summary=excerpt.summary,
        lines=_Some(held, excerpt.total, not excerpt.cut, path, gaps),
        sections=excerpt.sections,
        language=excerpt.language,
        defect=excerpt.defect,
        complete=excerpt.complete,
    )


def _graph(snapshot: Snapshot, listing: Listing | None) -> Graph:
    files: dict[str, SourceFile] = dict(listing.outline if listing else {})
    for path, excerpt in snapshot.files.items():
        if source := excerpt.source:
            elsewhere = files[path].symbols if path in files else ()
            known = {(symbol.name, symbol.lines) for symbol in source.symbols}
            symbols = (*source.symbols, *(s for s in elsewhere if (s.name, s.lines) not in known))
            files[path] = source.model_copy(update={"symbols": symbols})
    return Graph(files=files)
