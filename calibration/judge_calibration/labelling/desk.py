"""What the page is told. The judge's opinion of an item leaves only once its answer is on disk."""

from dataclasses import asdict
from typing import Literal

from pydantic import Field

from judge.documents import pictures
from judge.errors import InputError
from judge.record import Record
from judge.workspace import Workspace
from judge_calibration.labelling import excerpts
from judge_calibration.labelling.answers import Answer, Answers
from judge_calibration.labelling.excerpts import View, shown
from judge_calibration.labelling.work import Work
from judge_calibration.labels.label import Label

MAX_NOTE_CHARACTERS = 2_000
_LISTED_FILES = 500


class Reply(Record):
    """A person's verdict on the item at a position in the queue."""

    at: int = Field(ge=0)
    verdict: Literal["pass", "fail", "unknown"]
    note: str | None = Field(default=None, max_length=MAX_NOTE_CHARACTERS)


class Desk:
    """Puts items to a person in order. None can be skipped, which keeps a random sample random."""

    def __init__(self, answers: Answers, work: Work | None = None) -> None:
        self.answers = answers
        self._queue = answers.queue
        self._work = work

    def show(self, at: int | None = None) -> View:
        """An item that was answered, or else the first that was not."""
        given = self.answers.given()
        return self._view(at if at is not None and at in given else self._next(given), given)

    def answer(self, reply: Reply) -> View:
        """Save a verdict. The view is of the next item, and reveals the judge on this one."""
        given = self.answers.given()
        if reply.at >= len(self._queue) or (reply.at not in given and reply.at > self._next(given)):
            raise InputError("an earlier item has no answer; reload the page")
        given = self.answers.save(reply.at, reply.verdict, reply.note)
        saved = self._reveal(reply.at, given[reply.at])
        return self._view(self._next(given), given) | {"saved": saved}

    def files(self, at: int, containing: str) -> View:
        """The names of an item's files that hold some text."""
        names = [name for name in self._workspace(at).files if containing.lower() in name.lower()]
        return {"names": names[:_LISTED_FILES], "count": len(names)}

    def file(self, at: int, path: str, line: int) -> View:
        """Part of one of an item's files."""
        return excerpts.file_page(self._workspace(at, path), path, line)

    def picture(self, at: int, path: str) -> bytes:
        """An image file, drawn afresh so that the browser never parses the work's own bytes."""
        workspace = self._workspace(at, path)
        for picture in pictures(path, lambda: workspace.open(path), limit=1):
            return picture
        raise InputError(f"{path} cannot be drawn")

    def _next(self, given: dict[int, Answer]) -> int:
        return next(at for at in range(len(self._queue) + 1) if at not in given)

    def _view(self, at: int, given: dict[int, Answer]) -> View:
        return {
            "at": at,
            "total": len(self._queue),
            "done": len(given),
            "item": self._blind(self._queue[at]) if at < len(self._queue) else None,
            "answered": self._reveal(at, given[at]) if at in given else None,
        }

    def _blind(self, label: Label) -> View:
        names = {key: shown(name) for key, name in label.item._asdict().items()}
        view: View = names | {"text": shown(label.text), "category": shown(label.category or "")}
        workspace = None
        if self._work and (found := self._work.found.get(label.item)):
            job, requirement = found
            view["text"] = view["text"] or shown(requirement.text)
            view |= {"instruction": shown(job.task.instruction), "negated": requirement.negate}
            try:
                workspace = self._work.workspace(label.item)
            except InputError as error:
                view["trouble"] = shown(str(error))
        quotes = excerpts.quotes(label.evidence, workspace)
        return view | {"quotes": quotes, "has_files": workspace is not None}

    def _reveal(self, at: int, answer: Answer) -> View:
        label = self._queue[at]
        judge = {"verdict": label.verdict, "p_pass": label.p_pass, "reason": shown(label.reason)}
        return {"at": at, "name": shown(str(label.item)), "judge": judge, **asdict(answer)}

    def _workspace(self, at: int, path: str | None = None) -> Workspace:
        known = self._work and 0 <= at < len(self._queue)
        workspace = self._work.workspace(self._queue[at].item) if self._work and known else None
        if workspace is None:
            raise InputError("the set lists no workspace for this item")
        if path is not None and path not in workspace.files:
            raise InputError(f"{path} is not one of the workspace's files")
        return workspace
