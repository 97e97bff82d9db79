"""`judge miniset`: a file for each subcommand."""

import os

import typer

from judge.cli.miniset import evaluate, fit, next, predict

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.command()(fit.fit)
app.command()(predict.predict)
app.command("next")(next.next_task)
app.command()(evaluate.evaluate)


@app.callback()
def miniset() -> None:
    """Predict a whole benchmark's score from a few of its tasks."""
    # The matrices are small: threads cost more than they save, and change the last digits.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
