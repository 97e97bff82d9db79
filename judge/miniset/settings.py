"""Refuse a setting that cannot be meant, by the name of its option."""

import math
from collections.abc import Sequence
from typing import TypeVar

from judge.errors import InputError
from judge.tasks.fields import shown

Choice = TypeVar("Choice", bound=str)


def check_choice(option: str, typed: str, choices: Sequence[Choice]) -> Choice:
    """The choice that was typed. Raises `InputError` if it is none of them."""
    for choice in choices:
        if choice == typed:
            return choice
    raise InputError(f"{option} {shown(typed)}: choose from {', '.join(choices)}")


def check_range(option: str, value: float | None, low: float, high: float = math.inf) -> None:
    """Raise `InputError` if it is given and lies outside the range."""
    if value is not None and not low <= value <= high:
        limits = f"at least {low:,}" if high == math.inf else f"from {low:,} to {high:,}"
        raise InputError(f"{option} {value}: it must be {limits}")


def check_share(option: str, value: float | None) -> None:
    """Raise `InputError` if it is given and is no fraction of 1."""
    if value is not None and not 0 < value < 1:
        raise InputError(f"{option} {value:g}: give a fraction of 1, as in 0.05 for 5 in 100")
