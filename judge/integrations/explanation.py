"""What the terminal would show, as plain text for another tool to pass on."""

import io

from rich.console import Console

from judge.result import Answer, Result
from judge.terminal import render_answer, render_result


def explanation(outcome: Result | Answer) -> str:
    """Every verdict, or the answer, with its quotes."""
    text = io.StringIO()
    console = Console(file=text, width=100, color_system=None, force_jupyter=False)
    console.print(render_result(outcome) if isinstance(outcome, Result) else render_answer(outcome))
    return "\n".join(line.rstrip() for line in text.getvalue().rstrip().split("\n"))
