"""Use a memory module without trusting it.

Re-reading the quotes shows that each is true, but not that none was left out or added. So an entry
is also sealed, with a key that the memory never sees, to the question that it answers: the module,
the query and the content of the work. What passes both checks is what the module would have found.
"""

import hmac
import logging
import os
import secrets
import tempfile
import threading
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from judge.boundary import Boundary, Failure
from judge.context import Context
from judge.evidence import Findings, Query
from judge.fingerprints import digest, files_digest, module_digest, workspace_digest
from judge.protocols import Gatherer, Grapher, Memory
from judge.verification import verified

T = TypeVar("T")
log = logging.getLogger("judge")
FORMAT = 1
TIME_LIMIT = 2.0
FAILURES_ALLOWED = 3
_PROCESS_SECRET = secrets.token_bytes(32)


class Recall:
    """One run's dealings with its memory."""

    def __init__(
        self, memory: Memory, grapher: Grapher | None, context: Context, boundary: Boundary
    ) -> None:
        self._memory = memory
        self._context = context
        self._boundary = replace(boundary, seconds=min(TIME_LIMIT, boundary.seconds))
        self._graph = module_digest(grapher)
        self._secret = _secret(context.cache)
        self._failures = 0
        self._lock = threading.Lock()

    def through(
        self,
        module: Gatherer,
        query: Query,
        context: Context,
        gather: Callable[[], Findings | Failure],
    ) -> Findings | Failure:
        """What `gather` would give: from memory if it is there, else gathered and kept."""
        key = self._key(module, query, context)
        if key is None:
            return gather()
        entry = self._ask(lambda: self._memory.recall(key, self._context))
        if entry is not None:
            if (recalled := self._unseal(key, entry)) is not None:
                return recalled
            self._ask(lambda: self._memory.quarantine(key, self._context))
            self._count_failure("an entry failed its check")
        findings = gather()
        if isinstance(findings, Findings) and findings.complete and not findings.makeshift:
            body = findings.model_dump_json()
            self._ask(lambda: self._memory.keep(key, self._seal(key, body), self._context))
        return findings

    def _key(self, module: Gatherer, query: Query, context: Context) -> str | None:
        code = module_digest(module)
        if code is None or self._graph is None or self._failures >= FAILURES_ALLOWED:
            return None
        workspace = self._context.workspace
        unlisted = files_digest(workspace, (p for p in query.paths if p not in workspace.files))
        # The two judges of a cascade are given different evidence on the same work.
        whose = (Recall, context.chat is None, context.may_download)
        work = context.once(whose, lambda: _work_digest(context))
        return digest(FORMAT, code, self._graph, work, unlisted, query)

    def _seal(self, key: str, body: str) -> str:
        return f"{hmac.new(self._secret, (key + body).encode(), 'sha256').hexdigest()} {body}"

    def _unseal(self, key: str, entry: object) -> Findings | None:
        try:
            body = str(entry).partition(" ")[2]
            if entry != self._seal(key, body):
                return None
            findings = Findings.model_validate_json(body)
        except ValueError:
            return None
        return findings if verified(findings.evidence, self._context) == findings.evidence else None

    def _ask(self, work: Callable[[], T]) -> T | None:
        if self._failures >= FAILURES_ALLOWED:
            return None
        answer = self._boundary.call("memory", work)
        if isinstance(answer, Failure):
            self._count_failure(answer.message)
            return None
        return answer

    def _count_failure(self, cause: str) -> None:
        with self._lock:
            self._failures += 1
            if self._failures == FAILURES_ALLOWED:
                log.warning("memory is off for the rest of this run (last: %s)", cause)


def _work_digest(context: Context) -> str:
    # What can be read of an image or a video depends on the model and on the `media` extra.
    means = (context.chat is None, context.may_download, *map(_has, ("rapidocr", "av")))
    work = (workspace_digest(context.workspace), context.trajectory, context.instruction)
    return digest(work, means)


def _has(package: str) -> bool:
    return find_spec(package) is not None


def _secret(cache: Path | None) -> bytes:
    if cache is None:
        return _PROCESS_SECRET
    file = cache / "seal.key"
    try:
        if not file.exists():
            cache.mkdir(parents=True, exist_ok=True)
            # Linking a finished file means that two processes agree on one whole key.
            with tempfile.NamedTemporaryFile(dir=cache, buffering=0) as draft:
                draft.write(_PROCESS_SECRET)
                os.link(draft.name, file)
    except OSError as error:
        log.debug("cannot make %s: %s", file, error)
    try:
        return file.read_bytes() or _PROCESS_SECRET
    except OSError:
        return _PROCESS_SECRET
