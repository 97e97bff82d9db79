"""Reach a scheduler, and make the suite's settings mean the same on other machines."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from distributed import Client

from judge.errors import InputError
from judge.models.choice import LOCAL, RULES
from judge.suite.settings import Item, Settings

# With no address or an in-process one, dask looks for its own by opening a socket to a public host.
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}/?")
_MOST_SECONDS = 10


@contextmanager
def connect(address: str, patience: float) -> Iterator[Client]:
    """A client of a scheduler that has a worker. Raises `InputError`."""
    if not _ADDRESS.fullmatch(address := address.strip()):
        raise InputError("--scheduler: write the scheduler's address, as in tcp://10.0.0.5:8786")
    seconds = min(max(1, patience), _MOST_SECONDS)
    with _quiet(), _client(address.rstrip("/"), seconds) as client:
        deadline = time.monotonic() + seconds
        while not client.nthreads():
            if time.monotonic() > deadline:
                raise InputError(f"{address} has no workers; start one with: dask worker {address}")
            time.sleep(0.2)
        yield client


def portable(settings: Settings) -> Settings:
    """With absolute paths, and with the model that this machine's environment names."""
    keywords: dict[str, Any] = dict(settings.keywords)
    if keywords.get("batch"):
        raise InputError("--batch runs on one machine, so it does not take --scheduler")
    if not keywords.get("panel"):
        keywords["model"] = keywords.get("model") or os.environ.get("JUDGE_MODEL") or LOCAL
    named = [keywords.get("base_url"), keywords.get("cascade"), *(keywords.get("panel") or ())]
    urls = [url for text in named if isinstance(text, str) for url in re.findall(r"//[^,]*", text)]
    if any(map(_has_secret, urls)):
        raise InputError(
            "a URL with a password or a token would pass through the scheduler; "
            "put it in JUDGE_BASE_URL, here and on every worker"
        )
    usual = os.environ.get("JUDGE_BASE_URL") or os.environ.get("OPENAI_BASE_URL")
    alone = not (keywords.get("panel") or keywords["model"] in (LOCAL, RULES))
    if usual and alone and not _has_secret(usual):
        keywords["base_url"] = keywords.get("base_url") or usual
    for name in ("profile", "cache", "traces"):
        if isinstance(keywords.get(name), str | Path):
            keywords[name] = Path(keywords[name]).absolute()
    file, out = settings.file.absolute(), settings.out.absolute()
    return replace(settings, file=file, out=out, keywords=keywords)


def anchored(item: Item) -> Item:
    """An item whose paths do not depend on the working folder."""
    line = item.line
    task_file, workspace, trajectory = (
        path and path.absolute() for path in (line.task_file, line.workspace, line.trajectory)
    )
    moved = replace(line, task_file=task_file, workspace=workspace, trajectory=trajectory)
    return replace(item, line=moved)


def _has_secret(url: str) -> bool:
    parts = urlsplit(url)
    return "@" in parts.netloc or any(name != "api-version" for name, _ in parse_qsl(parts.query))


def _client(address: str, seconds: float) -> Client:
    try:
        return Client(address, timeout=seconds, set_as_default=False, name="judge")
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise InputError(
            f"{address}: cannot reach a dask scheduler there ({error}); "
            "check the address, and that `dask scheduler` is running"
        ) from None


@contextmanager
def _quiet() -> Iterator[None]:
    """dask logs a traceback for each trouble that we report in a line."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
