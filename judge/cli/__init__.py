"""The `judge` command. Commands import what they need when they run, so that --help is quick."""

import atexit
import gc
import signal
import sys
from collections.abc import Callable
from importlib.metadata import entry_points

import typer

from judge.cli import (
    arena,
    ask,
    diff,
    example,
    explore,
    feedback,
    harbor,
    init,
    mcp,
    miniset,
    modules,
    partner,
    profile,
    rejudge,
    replay,
    report,
    run,
    suite,
    trace,
)
from judge.cli.console import reporting_errors, say

ENTRY_POINTS = "judge.commands"
_COMMANDS: tuple[Callable[..., None], ...] = (
    run.run, suite.suite, report.report, diff.diff, rejudge.rejudge, ask.ask, explore.explore,
    replay.replay, feedback.feedback, init.init, trace.trace, profile.profile, partner.partner,
    harbor.harbor, mcp.mcp, modules.modules, example.example,
)  # fmt: skip

app = typer.Typer(
    help="Grade what an AI agent produced, with checked evidence behind every verdict.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in _COMMANDS:
    app.command()(command)
app.add_typer(arena.app, name="arena")
app.add_typer(miniset.app, name="miniset")


def _add_plugged_in_commands() -> None:
    """Ours come first. A package's command that does not load costs only itself."""
    taken = {command.__name__ for command in _COMMANDS} | {"arena", "miniset"}
    for point in entry_points(group=ENTRY_POINTS):
        try:
            if point.name not in taken:
                if isinstance(found := point.load(), typer.Typer):
                    app.add_typer(found, name=point.name)
                else:
                    app.command(point.name)(found)
                taken.add(point.name)
        except Exception as error:
            say(f"warning: the command {point.name} does not load ({error!r})")


_add_plugged_in_commands()


def main() -> None:
    """Run the command line."""
    # A run makes millions of small records and frees few, so the collector's sweeps are wasted,
    # the one at exit most of all.
    gc.set_threshold(100_000, 50, 100)
    # Each thread that waits for the interpreter wakes this often, and a suite has dozens.
    sys.setswitchinterval(0.05)
    atexit.register(gc.freeze)
    for ending in (signal.SIGTERM, *([signal.SIGHUP] if sys.platform != "win32" else [])):
        # `nohup` asks that a signal be ignored.
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, _leave)
    with reporting_errors():
        app()


def _leave(number: int, frame: object) -> None:
    """Unwind as Ctrl-C does, so that the work's processes and its copy are gone before we are."""
    signal.signal(number, signal.SIG_DFL)
    sys.exit(128 + number)
