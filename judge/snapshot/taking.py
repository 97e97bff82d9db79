"""Take the snapshot of a decided case. What a run's verdicts share is worked out once."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from judge.case import Case, Claim, Ruling
from judge.context import Context
from judge.documents import pictures
from judge.evidence import TRAJECTORY, Evidence
from judge.exhibits import MAX_PICTURES
from judge.idleness import has_work, unearned
from judge.record import Record
from judge.snapshot.attachments import Attachment, attachment
from judge.snapshot.contents import Excerpt, Listing, Log, Snapshot, step_key
from judge.snapshot.files import excerpt_of, kept, outline_of
from judge.snapshot.restored import StoredWorkspace
from judge.snapshot.steps import masked_log, masked_step, masked_trace, shortened_step, texts_of
from judge.snapshot.surroundings import Surroundings, in_step
from judge.trace import Trace
from judge.trajectory import Step, Trajectory
from judge.verification import verified

# Whether it failed tells a command's "no" from a breakdown.
_SET_UP = "set-up"


def take_snapshot(case: Case, context: Context) -> Snapshot:
    """The snapshot for a decided case. A store keeps its JSON, and each of `attached` once."""
    rulings = case.decision.rulings if case.decision else ()
    cited = verified((item for ruling in rulings for item in ruling.evidence), context)
    taking = _Taking(case, context, (*case.evidence, *cited))
    files = context.workspace
    snapshot = files.snapshot if isinstance(files, StoredWorkspace) else taking.snapshot()
    found = {step_key(e): taking.around(e) for e in cited if e.step is not None}
    return snapshot.model_copy(update={"quoted_steps": {k: v for k, v in found.items() if v}})


class _Taking:
    def __init__(self, case: Case, context: Context, evidence: Sequence[Evidence]) -> None:
        self._case, self._context, self._evidence = case, context, evidence
        self._attached: dict[str, bytes] = {}

    def snapshot(self) -> Snapshot:
        files, folders = self._paths()
        given = self._context.workspace.given
        return Snapshot(
            files=files,
            folders=folders,
            listing=self._shared(Listing, self._listing) if given else None,
            pictures=self._pictures(files),
            log=self._context.trajectory and self._log(self._context.trajectory),
            traces=tuple(map(self._trace, self._traces())),
            screenshots=tuple(self._screenshots()),
            attached=self._attached,
        )

    def around(self, item: Evidence) -> Surroundings | None:
        index = item.step or 0
        if item.observed:
            trace = self._context.traces[item.source]
            texts: Iterator[str] = map(kept, (trace.text(index), trace.steps[index].screen))
        else:
            texts = texts_of(self._step(index))
        return next(filter(None, (in_step(item.quote, text) for text in texts)), None)

    def _paths(self) -> tuple[dict[str, Excerpt], dict[str, str]]:
        quotes: dict[str, list[Evidence]] = {}
        for item in self._evidence:
            if item.step is None:
                quotes.setdefault(item.source, []).extend([item] if item.lines else [])
        named = (m.path for m in self._case.matches if m.how == "exact" and m.path)
        files, folders, workspace = {}, {}, self._context.workspace
        for path in dict.fromkeys([*quotes, *named, *["."] * workspace.given]):
            with suppress(OSError):
                if path != "." and workspace.is_file(path):
                    source = self._context.graph.files.get(path)
                    files[path] = excerpt_of(workspace.document(path), source, quotes.get(path, ()))
                else:
                    describe = partial(workspace.describe, path)
                    folders[path] = kept(self._context.once((Snapshot, path), describe))
        return files, folders

    def _listing(self) -> Listing:
        workspace = self._context.workspace
        names = kept("\n".join(workspace.files)).split("\n")
        return Listing(
            files=dict(zip(names, workspace.files.values(), strict=False)),
            folders=tuple(sorted(map(kept, workspace.folders))),
            skipped={kept(path): why for path, why in workspace.skipped.items()},
            unlisted={kept(path): why for path, why in workspace.unlisted.items()},
            has_work=has_work(self._context),
            outline=outline_of(self._context.graph),
        )

    def _pictures(self, files: dict[str, Excerpt]) -> dict[str, tuple[str, ...]]:
        """Those that a model would be shown, whether or not one was asked."""
        if all(claim.about == "file" for claim in self._case.claims):
            return {}
        stated = {item.source for item in self._case.evidence if item.kind == "file"}
        found = ((path, self._pictures_of(path)) for path in files if path in stated)
        shown = islice(((path, some) for path, some in found if some), MAX_PICTURES)
        return {path: tuple(self._attach(*each) for each in some) for path, some in shown}

    def _pictures_of(self, path: str) -> list[Attachment]:
        def named() -> list[Attachment]:
            opener = partial(self._context.workspace.open, path)
            return list(map(attachment, pictures(path, opener, MAX_PICTURES // 2)))

        try:
            return self._context.once((pictures, path), named)
        except OSError:
            return []

    def _log(self, run: Trajectory) -> Log:
        idle = any(map(self._shows_no_work, self._case.claims))
        needs_all = idle or self._case.of_the_run
        if needs_all and (whole := self._shared(Log, partial(masked_log, run))):
            return Log(length=len(run.steps), whole=whole)
        quotes: dict[int, list[str]] = {}
        for item in self._evidence:
            if item.step is not None and item.source == TRAJECTORY:
                quotes.setdefault(item.step, []).append(item.quote)
        steps = (shortened_step(self._step(n), quotes[n]) for n in sorted(quotes))
        return Log(length=len(run.steps), steps=tuple(steps), idle=idle)

    def _shows_no_work(self, claim: Claim) -> bool:
        """Whether the log would keep a claim from passing on something not having been done."""
        held_back = Ruling(claim=claim, verdict="pass", p_pass=1, reason="", absent=True)
        return unearned(held_back, self._case.requirement.negate, self._context) is not None

    def _step(self, index: int) -> Step:
        steps = self._context.trajectory.steps if self._context.trajectory else ()
        return self._context.once(
            (Step, index), lambda: masked_step(steps[index].model_copy(update={"index": index}))
        )

    def _traces(self) -> Iterator[Trace]:
        names = [item.source for item in self._evidence if item.observed]
        return filter(
            None, map(self._context.traces.get, dict.fromkeys(names and [*names, _SET_UP]))
        )

    def _trace(self, trace: Trace) -> str:
        state = (trace.name, len(trace.steps), len(trace.faults), trace.complete)
        return str(self._shared((Trace, state), partial(masked_trace, trace)))

    def _screenshots(self) -> Iterator[str]:
        for name in dict.fromkeys(item.screenshot for item in self._evidence):
            if name and (data := self._context.traces.picture(name)):
                yield self._attach(name, data)

    def _shared(self, key: Hashable, make: Callable[[], Record | None]) -> str | None:
        def named() -> Attachment | None:
            return attachment(record) if (record := make()) else None

        found = self._context.once((Snapshot, key), named)
        return found and self._attach(*found)

    def _attach(self, name: str, data: bytes) -> str:
        self._attached[name] = data
        return name
