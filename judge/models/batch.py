"""A model that is reached through files in the OpenAI Batch format."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.clock import pause
from judge.errors import InputError, ModelError, RunStopped, WaitingForBatch
from judge.models.batch_replies import Outcome, ReplyFiles
from judge.models.batch_requests import Rejections, RequestList
from judge.models.chat import Body, Reply, fingerprint


class Batch:
    """Lists requests in `folder/requests.jsonl`, and takes replies from the other `*.jsonl` there.

    With `wait`, a call looks for its reply every `poll` seconds; without, it raises
    `WaitingForBatch`. Runs may share a folder, one after another or at once.
    """

    def __init__(
        self, name: str, folder: str | os.PathLike[str], wait: bool = False, *, poll: float = 0.25
    ) -> None:
        self.name = name
        self.folder = Path(folder)
        if self.folder.is_file():
            raise InputError(_unusable_folder(self.folder, "it is a file"))
        self.identity = f"{name} at batch {self.folder.resolve()}"
        self._wait, self._poll = wait, poll
        self._replies = ReplyFiles(self.folder)
        self._requests = RequestList(self.folder)
        self._rejections = Rejections(self.folder)
        self._wanted: dict[str, Body] = {}
        self._lock = threading.Lock()

    def complete(self, body: Body) -> Reply:
        """The newest usable reply in the folder, or failing that the newest of any kind."""
        custom_id = fingerprint(body)
        while (outcome := self._look_up(custom_id, body)) is None:
            if not self._wait or not pause(self._poll):
                raise WaitingForBatch(
                    f"{self._requests.path}: requests are waiting for replies; put them in "
                    f"{self.folder / 'replies.jsonl'} and run the same command again"
                )
        if isinstance(outcome, str):
            raise ModelError(f"{outcome}; it is listed again in {self._requests.path}")
        return outcome

    def without_waiting(self) -> "Batch":
        """The same folder and model, where a call whose reply is not there raises at once."""
        return Batch(self.name, self.folder) if self._wait else self

    def review(self, body: Body, reply: Reply, *, usable: bool) -> None:
        """List a request again if its reply was of no use, so that a later one can replace it."""
        custom_id = fingerprint(body)
        mark = _mark(custom_id, reply)
        with self._in_folder():
            if usable and mark not in self._rejections:
                return
            self._rejections.set(mark, rejected=not usable)
            self._wanted[custom_id] = body
            self._update()

    def pending(self) -> int:
        """How many requests in the folder, from any run, still lack a usable reply."""
        with self._in_folder():
            self._update()
            return len(self._requests.lines)

    def _look_up(self, custom_id: str, body: Body) -> Outcome | None:
        with self._in_folder():
            if self._replies.refresh() or self._requests.changed:
                self._update()
            if custom_id not in self._requests.lines and not self._usable(custom_id):
                self._wanted[custom_id] = body
                if not self._requests.append(custom_id, body):
                    self._update()
            outcomes = self._usable(custom_id) or self._replies.outcomes(custom_id)
        return outcomes[-1] if outcomes else None

    def _usable(self, custom_id: str) -> list[Outcome]:
        return [
            outcome
            for outcome in self._replies.outcomes(custom_id)
            if isinstance(outcome, Reply)
            and not outcome.defect
            and _mark(custom_id, outcome) not in self._rejections
        ]

    def _update(self) -> None:
        with self._requests.lock:
            self._replies.refresh()
            self._requests.update(self._wanted, lambda custom_id: bool(self._usable(custom_id)))
        self._wanted = {
            key: body for key, body in self._wanted.items() if key in self._requests.lines
        }

    @contextmanager
    def _in_folder(self) -> Iterator[None]:
        try:
            with self._lock:
                self.folder.mkdir(parents=True, exist_ok=True)
                yield
        except OSError as error:
            raise RunStopped(_unusable_folder(self.folder, error.strerror or error)) from None


def _mark(custom_id: str, reply: Reply) -> str:
    return fingerprint([custom_id, reply.text, reply.finish_reason])


def _unusable_folder(folder: Path, cause: object) -> str:
    return f"{folder}: cannot keep a batch here ({cause}); name a writable folder"
