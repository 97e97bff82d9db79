"""What the drivers share. It needs only the standard library."""

import json
import sys
from pathlib import Path
from typing import NamedTuple


class Line(NamedTuple):
    instruction: str
    requirements: list[str]
    files: list[Path]

    def source(self) -> str:
        """Every file, for a grader that takes text and not a folder."""
        return "\n".join(f"--- {file.name} ---\n{file.read_text()}" for file in self.files)


def given() -> tuple[list[Line], str, int]:
    """The suite's lines, the model's address and the most requests at once."""
    suite, lines = Path(sys.argv[1]), []
    for row in map(json.loads, suite.read_text().splitlines()):
        task = json.loads((suite.parent / row["task"]).read_text())
        files = sorted((suite.parent / row["workspace"]).iterdir())
        lines.append(Line(task["instruction"], task["requirements"], files))
    return lines, sys.argv[2], int(sys.argv[3])


def hand_in(passed: list[list[bool]]) -> None:
    Path("passed.json").write_text(json.dumps(passed))
