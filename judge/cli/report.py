"""`judge report`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from judge.cli import console, options
from judge.cli.suite import exit_code
from judge.errors import InputError

PAGE = "report.html"
_OUR_LAYOUT = r'(?s)^<!doctype html>.*initial-scale=1">\n<meta name="color-scheme" content="light'
_SUFFIXES = {
    ".html": "html", ".htm": "html", ".jsonl": "jsonl", ".csv": "csv", ".xml": "junit",
    ".md": "markdown",
}  # fmt: skip


def report(
    paths: Annotated[
        list[Path],
        Argument(
            metavar="RESULTS...",
            help="A suite's folder, saved results or folders of them, or a JSONL export.",
        ),
    ],
    html: Annotated[Path | None, Option(metavar="FILE", help="Save the page here.")] = None,
    jsonl: Annotated[
        Path | None, Option(metavar="FILE", help="Save a result a line. For any export, - prints.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Save a verdict a row.")] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Save JUnit XML.")] = None,
    markdown: Annotated[
        Path | None, Option(metavar="FILE", help="Save a comment for a pull request.")
    ] = None,
    out: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Save the format that its suffix names.")
    ] = None,
    labels: Annotated[
        Path | None,
        Option(metavar="FILE", help="People's labels on a random sample, to correct the scores."),
    ] = None,
    fail_under: options.FailUnder = None,
    json: options.Json = False,
) -> None:
    """Sum up results by agent, and save them as one page that needs no other file."""
    from judge.report.correction import correct
    from judge.report.exports.formats import exported, refuse_overwrite_by
    from judge.report.joined import load_joined
    from judge.report.page import as_page
    from judge.report.standings import for_terminal
    from judge.report.summary import summarize
    from judge.stored import refuse_overwrite

    options.check_fail_under(fail_under)
    exports = {"jsonl": jsonl, "csv": csv, "junit": junit, "markdown": markdown}
    files = _files({"html": html, **exports}, out or [])
    if not files and not json:
        files = {_usual_page(paths): "html"}
    printed = files.pop(console.STANDARD_OUTPUT, None)
    if printed == "html":
        raise InputError("--html -: a page is not printed; give it a file")
    if printed and json:
        raise InputError(f"--json and --{printed} - both print; give --{printed} a file")
    for file, format in files.items():
        if format == "html":
            refuse_overwrite(file, r"(?i)^\W*(!doctype )?html", "a page", "--html")
        else:
            refuse_overwrite_by(format, file, paths)
    results = load_joined(paths)
    summary = summarize(results.entries())
    if labels:
        summary = summary.model_copy(update={"corrected": correct(labels, results.entries())})
    text = console.as_json(summary.model_dump(mode="json"))

    def pieces(format: str) -> Iterable[str]:
        return (
            exported(format, results, summary) if format in exports else [as_page(results, summary)]
        )

    saved = {file: pieces(format) for file, format in files.items()}
    if printed:
        for file, content in saved.items():
            console.save(file, content)
        for piece in pieces(printed):
            console.emit(piece, end="")
    else:
        console.report(text, None if json else for_terminal(summary), saved)
    for file in files:
        console.say(f"Saved {file}")
    if fail_under is not None:
        raise typer.Exit(exit_code(summary.overall, fail_under))


def _usual_page(paths: list[Path]) -> Path:
    """Other tools save a report.html too, and nobody asked for theirs to be replaced."""
    from judge.stored import refuse_overwrite

    page = (paths[0] if paths[0].is_dir() and not paths[1:] else Path()) / PAGE
    refuse_overwrite(page, _OUR_LAYOUT, "ours; name a file with --html", "the report")
    return page


def _files(named: dict[str, Path | None], out: list[Path]) -> dict[Path, str]:
    """The format of each file to save."""
    wanted = [(file, format) for format, file in named.items() if file]
    wanted += [(file, _format_of(file)) for file in out]
    seen = set()
    for file, _ in wanted:
        if (real := os.path.realpath(file)) in seen:
            raise InputError(f"{file}: two options name this file; give each its own")
        seen.add(real)
    return dict(wanted)


def _format_of(file: Path) -> str:
    if format := _SUFFIXES.get(file.suffix.lower()):
        return format
    raise InputError(f"{file}: --out takes a file that ends in one of {', '.join(_SUFFIXES)}")
