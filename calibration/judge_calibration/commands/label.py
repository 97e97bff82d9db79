"""`judge label`."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from judge.cli import console
from judge.errors import InputError
from judge.text import counted

if TYPE_CHECKING:
    from judge_calibration.labelling.work import Work
    from judge_calibration.labels.label import Label


class Order(StrEnum):
    """Which items come first."""

    RANDOM = "random"
    DOUBTFUL = "doubtful"


def label(
    runs: Annotated[
        Path, Argument(metavar="RUNS", help="The judge's verdicts: a result.json or a folder.")
    ],
    out: Annotated[
        Path, Option(metavar="FILE.csv", help="Where answers are saved. An earlier one resumes.")
    ],
    order: Annotated[
        Order,
        Option(case_sensitive=False, help="random for estimates, doubtful first for tuning."),
    ] = Order.RANDOM,
    rater: Annotated[
        str | None, Option(metavar="NAME", help="Who is labelling. By default, your login name.")
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", min=1, help="Only the first N items of the order.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", min=0, help="Seeds the random order.")] = 0,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65_535, help="A port on 127.0.0.1; 0 is any free one.")
    ] = 0,
    set_file: Annotated[
        Path | None,
        Option("--set", metavar="SET.jsonl", help="The tasks and workspaces, to show their files."),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Give your own verdicts, on a page in your browser."""
    from judge_calibration.labelling.answers import Answers
    from judge_calibration.labelling.cautions import cautions
    from judge_calibration.labelling.desk import Desk
    from judge_calibration.labelling.label_file import LabelFile
    from judge_calibration.labelling.order import arrange
    from judge_calibration.labelling.server import Server

    file, judged = LabelFile(out), _judged(runs, out)
    work = _work(set_file, judged, runs, out) if set_file else None
    for caution in cautions(judged, file):
        console.say(f"warning: {caution}")
    queue = arrange(judged, order.value, seed)[:count]
    answers = Answers(file, queue, (rater or "").strip() or _login_name(), order.value, seed)
    with Server(Desk(answers, work), port) as server:
        done, total = len(answers.begin()), counted(len(queue), "item")
        with suppress(KeyboardInterrupt):
            console.say(f"{answers.rater}: {done:,} of {total} labelled. Ctrl-C stops. Open:")
            console.emit(server.url)
            if not no_browser:
                _open_in_browser(server.url)
            server.serve_forever()
    console.say(f"{len(answers.given()):,} of {total} labelled in {out}.")
    console.say(f"Next: judge calibrate --human {out} --judge {runs}")


def _judged(runs: Path, out: Path) -> list["Label"]:
    from judge_calibration.labels.load import load_labels
    from judge_calibration.labels.pairing import by_item

    if runs.resolve() == out.resolve():
        raise InputError(f"{out}: --out is for your answers; name another file than the judge's")
    labels = load_labels(runs, "judge")
    for warning in labels.warnings:
        console.say(f"warning: {runs}: {warning}")
    for oddity in labels.oddities:
        console.say(f"warning: {oddity.count:,} {oddity.kind}, as in {oddity.examples[0]}")
    return list(by_item(labels).values())


def _work(set_file: Path, judged: list["Label"], runs: Path, out: Path) -> "Work":
    from judge.folders import refuse_inside
    from judge_calibration.labelling.work import Work

    work = Work(set_file, [label.item for label in judged], hidden=[runs])
    for job in work.jobs:
        refuse_inside(job.workspace, out, "--out")
    if missing := [label.item for label in judged if label.item not in work.found]:
        what = f"{counted(len(missing), 'item')}, such as {missing[0]}"
        console.say(f"warning: {set_file} has no single line for {what}; only quotes are shown")
    return work


def _login_name() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        raise InputError("say who is labelling, with --rater NAME") from None


def _open_in_browser(url: str) -> None:
    """In a thread, since some browsers do not return until they are closed."""
    import threading
    import webbrowser

    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
