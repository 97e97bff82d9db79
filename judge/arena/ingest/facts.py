"""What is known of a conversation apart from its words: model, user, category, time and draw."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import TypedDict, get_args

from judge.arena.assignment.drawing import Unit
from judge.errors import InputError
from judge.folders import Location
from judge.spreadsheet import Columns, number, read_tables, unguard
from judge.spreadsheet.spellings import is_blank
from judge.trajectories.cleaning import clean_text
from judge.trajectories.values import moment
from judge.trajectory import Step, Trajectory

Facts = dict[str, str]
"""As they were written, under `model`, `user`, `category`, `time`, `propensity` and `unit`."""

_COLUMNS = Columns(
    {
        "conversation": ("conversation", "conversationid", "id", "session", "sessionid"),
        "model": ("model", "modelname"),
        "user": ("user", "userid"),
        "category": ("category",),
        "time": ("time", "timestamp", "createdat", "date"),
        "propensity": ("propensity", "probability"),
        "unit": ("unit", "assigned"),
    },
    required=("conversation",),
)
_UNITS: dict[str, Unit] = {unit: unit for unit in get_args(Unit)}
_SNAPSHOT = re.compile(r"[-@](?:\d{4}-\d\d-\d\d|\d{8}|\d{4}|latest)$")
_SECONDS, _MILLISECONDS = 1e8, 1e11


class Settled(TypedDict):
    """The fields of a `Conversation` that facts give, but for its category."""

    model: str
    user: str | None
    time: datetime | None
    propensity: float | None
    assigned: Unit | None


def given(facts: Mapping[str, object]) -> Facts:
    """Those that have a value, as text."""
    return {name: text for name, v in facts.items() if v is not None and (text := str(v).strip())}


def in_log(run: Trajectory) -> Facts:
    """What the log itself says. Where the model changed, the first one counts."""
    times = (time_of(run.labels.get("time", "")), *(step.time for step in run.steps))
    change = change_of_model(run)
    model = run.model if change is None else _replies(run)[0].model
    return given(
        run.labels | {"model": model, "user": run.user, "time": next(filter(None, times), None)}
    )


def change_of_model(run: Trajectory) -> int | None:
    """The first step that another model than the first one made."""
    replies = _replies(run)
    return next((s.index for s in replies if not same_model(s.model, replies[0].model)), None)


def same_model(one: str | None, other: str | None) -> bool:
    """A provider answers for `openai/gpt-4o` as `gpt-4o-2024-08-06`."""
    return one == other or _family(one or "") == _family(other or "")


def read_side_table(path: Location) -> dict[str, Facts]:
    """The facts in a user's table, by conversation id."""
    found: dict[str, Facts] = {}
    for table in read_tables(path, _COLUMNS):
        if len(table.columns) < 2:
            raise table.error(f"it needs one more column of {', '.join([*_COLUMNS.headings][1:])}")
        for row, cells in table.rows:
            facts = given({name: _plain(cells[at]) for name, at in table.columns.items()})
            if "time" in facts and not time_of(facts["time"]):
                raise table.error(
                    "write the time as 2025-03-14 09:30, or in seconds since 1970", row
                )
            if (id := facts.pop("conversation", None)) and found.setdefault(id, facts) != facts:
                raise table.error("an earlier row says otherwise of this conversation", row)
    return found


def settled(facts: Facts) -> Settled:
    """Raises `InputError` if the conversation cannot be ranked."""
    if "model" not in facts:
        raise InputError("it has no model; name one in --table, or with --served-by")
    chance = number(written) if (written := facts.get("propensity")) else None
    if written and not (chance and 0 < chance <= 1):
        raise InputError(f"its probability, {written}, is outside (0, 1]")
    return Settled(
        model=facts["model"],
        user=facts.get("user"),
        time=time_of(facts.get("time", "")),
        propensity=chance,
        assigned=_UNITS.get(facts.get("unit", "").lower()) if chance else None,
    )


def time_of(written: str) -> datetime | None:
    """An ISO time, or seconds or milliseconds since 1970."""
    # A smaller number is a date such as 20250314, or a spreadsheet's count of days.
    if (count := number(written)) and count > _SECONDS:
        return moment(count / 1000 if count > _MILLISECONDS else count)
    return moment(written)


def _plain(cell: str) -> str:
    return "" if is_blank(cell) else clean_text(unguard(cell)).replace("\0", "")


def _replies(run: Trajectory) -> list[Step]:
    return [step for step in run.steps if step.role == "agent" and step.model and not step.depth]


def _family(model: str) -> str:
    return _SNAPSHOT.sub("", model.rpartition("/")[2].lower())
