"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from judge.errors import InputError

Workspace = Annotated[
    Path, Option("--workspace", "-w", metavar="DIR", help="The folder that the agent left.")
]
Trajectory = Annotated[Path | None, Option(metavar="FILE", help="The agent's log.")]
Select = Annotated[
    str | None, Option(metavar="NAME", help="Which task, where the file holds several.")
]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="local (the default), rules, or a model at an OpenAI-compatible endpoint. "
        "Also JUDGE_MODEL.",
    ),
]
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="The endpoint. Its key is read from JUDGE_API_KEY.")
]
Modules = Annotated[
    list[str] | None,
    Option(metavar="SLOT=NAME|off", help="Swap a module or switch it off. See `judge modules`."),
]
Batch = Annotated[
    Path | None,
    Option(metavar="DIR", help="Write model requests here, and exit 4 until they are answered."),
]
Wait = Annotated[bool, Option("--wait", help="With --batch, stay alive and poll for the replies.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
Profile = Annotated[
    Path | None, Option(metavar="FILE", help="What `judge tune` learned from people's labels.")
]
Concurrency = Annotated[int, Option(metavar="N", min=1, help="Requirements at once.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]


def module_choices(pairs: list[str] | None) -> dict[str, str]:
    """What the `--module` options ask for, by slot."""
    choices = {}
    for pair in pairs or ():
        slot, _, name = pair.partition("=")
        if not name.strip():
            raise InputError(f"--module {pair}: write it as SLOT=NAME or SLOT=off")
        choices[slot.strip().lower()] = name.strip()
    return choices
