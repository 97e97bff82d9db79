"""A fitted miniset, and its file."""

import json
import zlib
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from judge.errors import InputError
from judge.estimate import Estimate
from judge.folders import Location
from judge.miniset.adaptive import Curves
from judge.miniset.likeness import Likeness
from judge.record import Record
from judge.stored import load_stored
from judge.userfile import UserFile

if TYPE_CHECKING:
    from judge.miniset.fixed import FixedSet

NOUN = "miniset"
MARK = r'^\W*format": ?\d+,\s*"kind": ?"miniset"'
"""How its file starts."""

_DIGITS = 6
_MAX_MEGABYTES = 200


class Known(Record):
    """An agent that the miniset was fitted on."""

    agent: str
    score: float
    on_chosen: float | None
    """Its mean on the chosen tasks, if it has a result on each."""


class Miniset(Record):
    """The chosen tasks, and all that is needed to predict a score or to name the next task."""

    format: Literal[1] = 1
    kind: Literal["miniset"] = "miniset"
    tasks: tuple[str, ...]
    expected_error: Estimate
    """The mean absolute error on a new agent like the known ones."""
    known: tuple[Known, ...]
    """The best first."""
    costs: tuple[float, ...] | None = None
    """Of each task of the benchmark."""
    fixed_set: dict[str, Any]
    """`fixed`, as it is saved."""
    curves: Curves
    likeness: Likeness
    checksum: str = ""

    @property
    def benchmark(self) -> tuple[str, ...]:
        """Every task, chosen or not."""
        return self.curves.tasks

    @cached_property
    def fixed(self) -> "FixedSet":
        """Made on first use: it needs scipy, which would slow every call of `next` by a third."""
        from judge.miniset.fixed import FixedSet

        try:
            return FixedSet.model_validate(self.fixed_set)
        except ValueError:
            raise InputError(
                "this release cannot read the miniset's predictor; fit it again"
            ) from None

    def sealed(self) -> Self:
        """With its numbers rounded as they are saved, so that a saved copy predicts the same."""
        rounded = self.model_validate(_rounded(self.model_dump(mode="json")))
        return rounded.model_copy(update={"checksum": rounded._sum()})

    def as_text(self) -> str:
        """JSON, with a line for each key."""
        parts = self.model_dump(mode="json").items()
        lines = (f' "{key}": {json.dumps(part, separators=(",", ":"))}' for key, part in parts)
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def save(self, path: Location) -> None:
        """Write the file. Raises `InputError` if another kind of file is there."""
        from judge.cli.console import save
        from judge.stored import refuse_overwrite

        refuse_overwrite(Path(path), MARK, f"a {NOUN}")
        save(Path(path), self.as_text())

    def _sum(self) -> str:
        # Fields that a later release adds are unset in an older file, and so do not count.
        content = self.model_dump(mode="json", exclude={"checksum"}, exclude_unset=True)
        # Some JSON tools write 1.0 as 1.
        content = json.loads(json.dumps(content), parse_int=float)
        return f"{zlib.crc32(json.dumps(content, sort_keys=True).encode()):08x}"


def load_miniset(path: Location) -> Miniset:
    """Read what `fit` saved. Raises `InputError` if it is damaged, or from a newer release."""
    file = UserFile.read(path, megabytes=_MAX_MEGABYTES)
    if not file.text.lstrip().startswith("{"):
        raise file.error(f"this is not a {NOUN}; name the file of `judge miniset fit --out` first")
    miniset = load_stored(file, Miniset, NOUN, "curves", "judge miniset fit --out")
    if miniset.checksum != miniset._sum():
        raise file.error("it has been damaged or edited since it was saved; fit it again")
    return miniset


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return float(f"{value:z.{_DIGITS}g}") if isinstance(value, float) else value
