"""Arguments that the commands on a labelled set share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

SetFile = Annotated[
    Path, Argument(metavar="SET", help='JSON Lines of {"task": FILE, "workspace": DIR}.')
]
Human = Annotated[
    list[Path],
    Option(metavar="LABELS", help="People's verdicts on the set. Repeat it for one file a person."),
]
