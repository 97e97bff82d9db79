"""`judge calibrate`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from judge.cli import console, options
from judge.collector import collector_paused
from judge.errors import InputError


def calibrate(
    human: Annotated[
        list[Path],
        Option(metavar="PATH", help="People's labels. Repeat it for one file a person."),
    ],
    judge: Annotated[
        list[Path],
        Option(metavar="PATH", help="The judge's verdicts: a table, a result or a folder."),
    ],
    against: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="A second judge, to compare on the same items."),
    ] = None,
    unknown: Annotated[
        Literal["exclude", "guess", "fail"],
        Option(help="Leave the judge's unknowns out, decide them by p_pass, or fail them."),
    ] = "exclude",
    truth: Annotated[
        Literal["majority", "dawid-skene"],
        Option(help="What stands for people's verdict where an item has several."),
    ] = "majority",
    correct: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="This judge's verdicts on other work, to correct its score."),
    ] = None,
    width: Annotated[
        float | None,
        Option(metavar="W", help="The wanted width of a corrected score's interval; 0.1 if unset."),
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also save a page with plots and disagreements.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Measure a judge against people."""
    _refuse_repeats(human)
    _only("--judge", judge)
    second, target = _only("--against", against), _only("--correct", correct)
    console.refuse_overwrite_by_page(html)

    from judge_calibration.report import measure

    found = measure.calibrate(
        human, judge[0], against=second, unknown=unknown, truth=truth, correct=target, width=width
    )
    for warning in found.warnings:
        console.say(f"warning: {warning}")
    if json:
        with collector_paused():
            long = len(found.disagreements) > 1_000
            console.emit(console.as_json(found.model_dump(mode="json"), compact=long))
    else:
        from judge_calibration.report.terminal import summary

        console.show(summary(found))
    if html:
        console.save(html, found.html())
        console.say(f"Saved {html}")


def _only(option: str, paths: list[Path] | None) -> Path | None:
    """These options are lists only so that a repeat can be seen; else the last would win."""
    if paths and paths[1:]:
        fix = "it takes one source, and a run measures one --judge, with at most one --against"
        raise InputError(f"{option} is given {len(paths)} times; {fix}")
    return paths[0] if paths else None


def _refuse_repeats(human: Sequence[Path]) -> None:
    for index, path in enumerate(human):
        if any(_same(path, earlier) for earlier in human[:index]):
            raise InputError(f"{path}: --human names it twice, which would count each label twice")


def _same(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
