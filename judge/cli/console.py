"""What goes to which stream, and with which exit code."""

import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from judge.atomic import replace_file
from judge.errors import CapReached, InputError, JudgeError, ModelError, WaitingForBatch
from judge.text import printable

STANDARD_OUTPUT = Path("-")
"""In the place of a file to save."""


class Exit(IntEnum):
    """The exit codes that other programs rely on."""

    DONE = 0
    BELOW = 1
    BAD_INPUT = 2
    ERROR = 3
    WAITING = 4
    UNSETTLED = 5
    CAPPED = 6


class _Told(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            say(f"warning: {record.getMessage()}")
        elif record.name == "judge.progress":
            say(record.getMessage())


def say(message: str) -> None:
    """Tell the user something, on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def show(renderable: object) -> None:
    """Print a result for people, on standard output."""
    from rich.console import Console

    console = Console(highlight=False, width=None if sys.stdout.isatty() else 100)
    with console.capture() as captured:
        console.print(renderable)
    emit("\n".join(line.rstrip() for line in captured.get().rstrip().split("\n")))


def emit(text: str, end: str = "\n") -> None:
    """Write to standard output. A reader that leaves early, like `head`, changes no exit code."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"standard output cannot be written ({error.strerror})") from None


def as_json(document: object, *, compact: bool = False) -> str:
    """One JSON document, in ASCII, which survives any terminal's encoding.

    `compact` is for long ones: Python indents ten times more slowly than it writes.
    """
    return json.dumps(document, indent=None if compact else 2)


def save(file: Path, text: Iterable[str]) -> None:
    """Write a file whole or not at all."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, text)
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror})") from error


def refuse_overwrite_by_page(page: Path | None) -> None:
    """A slip of the hand after `--html` must not replace labels or results."""
    if page is None or not page.is_file():
        return
    try:
        with page.open("rb") as file:
            start = file.read(100).lstrip().lower()
    except OSError as error:
        raise InputError(f"{page}: cannot be replaced ({error.strerror})") from error
    if start and not start.startswith((b"<!doctype html", b"<html")):
        raise InputError(f"{page}: --html would overwrite this, and it is not a page")


def report(text: str, renderable: object | None, files: Mapping[Path, Iterable[str]]) -> None:
    """Show the renderable, or else print the text. The files are saved even if that fails."""
    try:
        if renderable is None:
            emit(text)
        else:
            show(renderable)
    finally:
        for file, content in files.items():
            save(file, content)


@contextmanager
def progress(total: int) -> Iterator[Callable[[str], None]]:
    """Yield a function to call as each thing is done: a bar on a terminal, else a line each."""
    if not sys.stderr.isatty():
        count = iter(range(1, total + 1))
        yield lambda what: say(f"[{next(count)}/{total}] {what}")
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.SpinnerColumn(), "Judging", bars.BarColumn(), bars.MofNCompleteColumn())
    console = Console(stderr=True)
    with bars.Progress(*columns, bars.TimeElapsedColumn(), console=console, transient=True) as bar:
        job = bar.add_task("", total=total)
        yield lambda what: bar.advance(job)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Show warnings and progress, and turn the judge's errors into one line and an exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log = logging.getLogger("judge")
    log.addHandler(_Told())
    log.getChild("progress").setLevel(logging.INFO)
    log.propagate = False
    try:
        yield
    except WaitingForBatch as waiting:
        say(str(waiting))
        sys.exit(Exit.WAITING)
    except CapReached as cap:
        say(str(cap))
        sys.exit(Exit.CAPPED)
    except JudgeError as error:
        say(f"error: {error}")
        sys.exit(Exit.ERROR if isinstance(error, ModelError) else Exit.BAD_INPUT)


@contextmanager
def json_while_waiting(wanted: bool, batch: Path | None) -> Iterator[None]:
    """Keep the promise of one document on standard output when a command has to stop."""
    try:
        yield
    except WaitingForBatch:
        if wanted and batch:
            from judge.models.batch_replies import request_files

            files = list(map(str, request_files(batch)))
            emit(as_json({"format": 1, "waiting": True, "requests": files[0], "files": files}))
        raise
    except CapReached:
        if wanted:
            emit(as_json({"format": 1, "capped": True}))
        raise
