"""Read records of draws back, and find the one behind a conversation."""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, ConfigDict

from judge.arena.assignment.drawing import Unit
from judge.arena.assignment.record import START_BYTES, key_of
from judge.errors import InputError
from judge.folders import Location
from judge.record import Record
from judge.text import counted

# The server that draws and the one that logs have two clocks, and a draw follows a first message.
_SLACK = timedelta(minutes=10)
_log = logging.getLogger("judge")


class Draw(Record):
    """One line of a record."""

    model_config = ConfigDict(extra="ignore")

    format: Literal[1]
    key: str
    time: AwareDatetime
    conversation: str | None = None
    user: str | None = None
    model: str
    propensity: float
    unit: Unit


class Draws:
    """The draws in some records."""

    def __init__(self, files: Iterable[Location]) -> None:
        self._made: defaultdict[str, list[Draw]] = defaultdict(list)
        for draw in sorted((d for file in files for d in _read(Path(file))), key=lambda d: d.time):
            for name in filter(
                None, (draw.conversation, draw.user if draw.unit == "user" else None)
            ):
                self._made[name].append(draw)

    def behind(
        self,
        conversation: str | None,
        user: str | None,
        time: datetime | None,
        served: Callable[[str], bool],
    ) -> Draw | None:
        """The conversation's own first draw, or else its user's latest before it began.

        Where weights changed and the clocks cannot tell, the draw of the model that `served` wins.
        """
        draws = self._made.get(conversation or "") or [
            draw
            for draw in reversed(self._made.get(user or "", ()))
            if time is None or draw.time <= time + _SLACK
        ]
        return next((draw for draw in draws if served(draw.model)), draws[0] if draws else None)


def _read(file: Path) -> list[Draw]:
    try:
        if not file.is_file():
            raise InputError(f"{file}: no such file; `judge arena assign --record` writes one")
        content = file.read_bytes()
    except OSError as error:
        raise InputError(f"{file}: cannot be read ({error.strerror})") from None
    key = key_of(file, content[:START_BYTES])
    lines = [_parsed(line) for line in content.splitlines() if line.strip()]
    draws = [draw for draw in lines if draw and draw.key == key.fingerprint]
    if lost := len(lines) - len(draws):
        cause = "damaged, of a newer format or written with another key"
        _log.warning("%s: passed over %s, %s", file, counted(lost, "line"), cause)
    return draws


def _parsed(line: bytes) -> Draw | None:
    try:
        return Draw.model_validate(json.loads(line))
    except (ValueError, RecursionError):
        return None
