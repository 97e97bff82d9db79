"""`judge arena`: a file for each subcommand."""

import typer

from judge.cli.arena import assign, board, forget, ingest, mine, signals, size, watch

app = typer.Typer(
    help="Rank models by what happens in real conversations.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
app.command()(assign.assign)
app.command()(signals.signals)
app.command()(ingest.ingest)
app.command()(board.board)
app.command()(watch.watch)
app.command()(size.size)
app.command()(mine.mine)
app.command()(forget.forget)
