"""What an experiment's judges share: model back ends, caches, batch folders and hidden files."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from judge.cli.console import as_json, emit, progress, say
from judge.errors import WaitingForBatch
from judge.fingerprints import as_folder_name
from judge.folders import is_inside
from judge.jobs import Job
from judge.judging import Judge
from judge.loop import Loop
from judge.models.batch import Batch
from judge.models.batch_replies import REQUESTS, ReplyFiles
from judge.models.choice import LOCAL, RULES, Backend, choose_backend, refuse_wait_without_batch
from judge.text import counted
from judge_calibration.experiments.configuration import Configuration
from judge_calibration.experiments.meter import Meter
from judge_calibration.experiments.running import refuse_in_work

T = TypeVar("T")
Tick = Callable[[str], None]
log = logging.getLogger("judge")
_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Bench:
    """`base` is the configuration that the ordinary options describe. No judge sees `hide`."""

    base: Configuration
    batch: Path | None = None
    wait: bool = False
    cache: Path | None = None
    concurrency: int = 8
    hide: tuple[Path, ...] = ()
    _backends: dict[tuple[object, ...], Backend] = field(default_factory=dict)

    def for_jobs(self, jobs: Sequence[Job]) -> "Bench":
        """This bench, once it is sure to write to no workspace."""
        refuse_wait_without_batch(self.wait, self.batch)
        if self.batch:
            refuse_in_work(jobs, self.batch, "--batch")
        if (cache := self.cache) and any(is_inside(job.workspace, cache) for job in jobs):
            log.warning("%s is inside a workspace, so nothing is cached", cache)
            return replace(self, cache=None)
        return self

    def backend(self, configuration: Configuration, *, apart: bool = False) -> Backend:
        """A configuration's model. `apart` gives it a batch folder of its own."""
        key = (configuration.model, configuration.base_url, self._folder(configuration, apart))
        if key not in self._backends:
            self._backends[key] = choose_backend(*key, wait=False)
        return self._backends[key]

    def judge(
        self, configuration: Configuration, backend: Backend, meter: Meter | None, **changes: Any
    ) -> Judge:
        """A configuration's judge. Model calls go through any `meter`, and use its replies."""
        options = {
            "modules": configuration.modules,
            "profile": configuration.profile,
            "batch": backend.chat.folder if isinstance(backend.chat, Batch) else None,
            "cache": self.cache or False,
            "budget": configuration.budget,
            "concurrency": self.concurrency,
        }
        model = backend.chat or backend.name
        settings: dict[str, Any] = options | changes
        return _MeteredJudge(meter, model, **settings) if meter else Judge(model, **settings)

    def until_answered(self, work: Callable[[Tick], T], runs: int, json: bool) -> T:
        """What `work` gives. While it lacks replies, poll for them or say where they are wanted."""
        watched = [_watch(batch) for batch in self._batches() if self.wait]
        while True:
            for replies in watched:
                replies.refresh()
            try:
                with progress(runs) as tick:
                    return work(tick)
            except WaitingForBatch:
                self._ask_for_replies(json)
            while not any(replies.refresh() for replies in watched):
                time.sleep(_POLL_SECONDS)

    def _ask_for_replies(self, json: bool) -> None:
        counts = {str(batch.folder / REQUESTS): batch.pending() for batch in self._batches()}
        files = [file for file, count in counts.items() if count] or list(counts)
        lines = [f"{file}: {counted(counts[file], 'request')} to answer" for file in files]
        lines.append("Save the replies as replies.jsonl, beside their requests")
        if self.wait:
            say("\n".join(lines) + ". Waiting for them.")
            return
        if json:
            emit(as_json({"format": 1, "waiting": True, "requests": files[0], "files": files}))
        raise WaitingForBatch("\n".join(lines) + ", and run this again.")

    def _batches(self) -> list[Batch]:
        models = (backend.chat for backend in self._backends.values())
        return list({model.folder: model for model in models if isinstance(model, Batch)}.values())

    def _folder(self, configuration: Configuration, apart: bool) -> Path | None:
        other_model = configuration.model != self.base.model
        if self.batch is None or (other_model and configuration.model in (RULES, LOCAL)):
            return None
        if apart:
            return self.batch / configuration.name
        # A provider takes one model's requests in a file.
        return self.batch / as_folder_name(f"@{configuration.model}") if other_model else self.batch


class _MeteredJudge(Judge):
    def __init__(self, meter: Meter, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._meter = meter

    def _for_one(self, loop: Loop, backend: Backend) -> Loop:
        own = super()._for_one(loop, backend)
        return replace(own, context=replace(own.context, chat=self._meter.session()))


def _watch(batch: Batch) -> ReplyFiles:
    # Asking a batch anything makes its folder, or says why that cannot be done.
    batch.pending()
    return ReplyFiles(batch.folder)
