"""Read a configuration that the user wrote as changes to the base."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from judge.case import Budget
from judge.errors import InputError
from judge.models.choice import LOCAL, RULES
from judge.registry import SLOTS
from judge.tasks.fields import place_of, shown, suggestion
from judge.tasks.yaml_values import yaml_values
from judge.userfile import UserFile
from judge_calibration.experiments.configuration import Configuration

_BUDGET = {"max_steps": "steps", "max_tokens": "tokens"}
_KEYS = (*SLOTS, "model", "base_url", "profile", *_BUDGET)
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+-]{0,39}")


def from_option(written: str, base: Configuration) -> Configuration:
    """`NAME:KEY=VALUE,...`, or a bare `NAME` for the base again."""
    name, _, rest = written.partition(":")
    pairs = [pair.partition("=") for pair in rest.split(",") if pair.strip()]
    try:
        return _changed(base, name.strip(), [(key, value) for key, _, value in pairs], Path())
    except InputError as error:
        raise InputError(f"--config {shown(written)}: {error}") from None


def from_file(path: Path, base: Configuration) -> Iterator[Configuration]:
    """A YAML or JSON table of names, each with its changes. Paths are relative to the file."""
    file = UserFile.read(path, megabytes=1)
    documents = yaml_values(file)
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise file.error("write each configuration as NAME: {KEY: VALUE, ...}")
    table = documents[0]
    if not isinstance(version := table.get("format"), dict) and table.pop("format", "1") != "1":
        raise file.error(f"its format is {shown(version)}, and this release reads format 1")
    for name, changes in table.items():
        try:
            if not isinstance(changes, dict | None):
                raise InputError("write its changes as {KEY: VALUE, ...}")
            yield _changed(base, str(name), list((changes or {}).items()), path.parent)
        except InputError as error:
            raise file.error(f"{shown(name)}: {error}", place_of(name)) from None


def _changed(
    base: Configuration, name: str, pairs: list[tuple[str, object]], folder: Path
) -> Configuration:
    if not _NAME.fullmatch(name):
        raise InputError("start with a name of up to 40 letters, digits and dashes, and a colon")
    changes = _by_key(pairs)
    modules = {slot: _module(changes[slot], folder) for slot in SLOTS if slot in changes}
    embedded = changes.get("model") in (RULES, LOCAL)
    return replace(
        base.with_modules(name, **modules),
        model=changes.get("model", base.model),
        base_url=changes.get("base_url", None if embedded else base.base_url),
        profile=_profile(changes["profile"], folder) if "profile" in changes else base.profile,
        budget=_budget(changes, base.budget),
    )


def _by_key(pairs: list[tuple[str, object]]) -> dict[str, str]:
    changes = {}
    for written, value in pairs:
        if (key := written.strip().lower().replace("-", "_")) not in _KEYS:
            known = suggestion(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
            raise InputError(f"unknown key {shown(written)}{known}")
        if key in changes:
            raise InputError(f"{key} is given twice")
        if key == "profile" and value is None:
            value = "none"
        if not isinstance(value, str) or not value.strip():
            raise InputError(f"{key} needs one value")
        changes[key] = value.strip()
    return changes


def _module(choice: str, folder: Path) -> str:
    file, _, name = choice.rpartition(":")
    return f"{folder / file}:{name}" if file.endswith(".py") else choice


def _profile(written: str, folder: Path) -> Path | None:
    return None if written.lower() in ("none", "off") else folder / written


def _budget(changes: Mapping[str, str], base: Budget) -> Budget:
    given = {field: changes[key] for key, field in _BUDGET.items() if key in changes}
    try:
        return Budget.model_validate({**base.model_dump(), **given})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"max_{first['loc'][0]}: {first['msg'].lower()}") from None
