"""The user's own categories, from a file and from the command line."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from judge.errors import InputError
from judge.process.report import Category
from judge.process.rules import ToolRules
from judge.tasks.fields import place_of, shown, suggestion
from judge.userfile import TOO_DEEP, UserFile

CATEGORIES: tuple[Category, ...] = get_args(Category)
_KEYS = ("format", "tools", "commands")


def load_rules(path: Path | None = None, pairs: Iterable[str] = ()) -> ToolRules:
    """The rules of a YAML, JSON or TOML file. Each `NAME=CATEGORY` pair goes before them."""
    tools = dict(map(_pair, pairs))
    if path is None:
        return ToolRules(tools)
    file = UserFile.read(path, megabytes=1)
    table = _checked(file, documents(file))
    filed = {glob: kind for glob, kind in _globs(file, table, "tools").items() if glob not in tools}
    return ToolRules(tools | filed, _globs(file, table, "commands"))


def _pair(pair: str) -> tuple[str, Category]:
    name, _, category = (part.strip() for part in pair.rpartition("="))
    if not name:
        raise InputError(f"--tool {pair}: write it as NAME=CATEGORY")
    if (known := _category(category)) is None:
        raise InputError(f"--tool {pair}: {_no_category(category)}")
    return name, known


def documents(file: UserFile) -> list[Any]:
    """What a YAML, JSON or TOML file holds."""
    suffix = file.path.suffix.lower()
    if suffix == ".json":
        return [value for _, value in file.json_values(as_typed=True)]
    if suffix != ".toml":
        from judge.tasks.yaml_values import yaml_values

        return yaml_values(file)
    try:
        return [tomllib.loads(file.text)]
    except RecursionError:
        raise file.error(TOO_DEEP) from None
    except ValueError as fault:
        raise file.error(f"not valid TOML: {fault}") from None


def _checked(file: UserFile, values: list[Any]) -> dict[str, Any]:
    if len(values) != 1 or not isinstance(table := values[0], dict):
        raise file.error("expected the keys format, tools and commands")
    if str(version := table.get("format", 1)) not in ("1", "1.0"):
        raise file.error(f"its format is {shown(version)}, and this release reads format 1")
    for key in table:
        if key not in _KEYS:
            cause = f"unknown key {shown(key)}; the keys are format, tools and commands"
            raise file.error(cause + suggestion(key, _KEYS), place_of(key))
    return table


def _globs(file: UserFile, table: dict[str, Any], key: str) -> dict[str, Category]:
    if not isinstance(globs := table.get(key) or {}, dict):
        raise file.error(f"{key} must give a category for each glob", place_of(globs))
    found: dict[str, Category] = {}
    for glob, category in globs.items():
        if (known := _category(category)) is None:
            raise file.error(f"{shown(glob)}: {_no_category(category)}", place_of(category))
        found[str(glob)] = known
    return found


def _category(typed: object) -> Category | None:
    return next((known for known in CATEGORIES if known == str(typed).strip().lower()), None)


def _no_category(typed: object) -> str:
    known = ", ".join(CATEGORIES)
    return f"{shown(typed)} is not one of {known}{suggestion(str(typed), CATEGORIES)}"
