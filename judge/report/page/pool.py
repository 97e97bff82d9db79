"""JSON in which each distinct value is written once. `records.js` reads it back."""

import json
from collections.abc import Hashable

from markupsafe import Markup

from judge.masking import mask
from judge.text import printable


class Place(int):
    """Where a value is in a pool. As a part of another value, it stands for that one."""


class Pool:
    """A list of values, each after its parts. Every text that enters is masked and printable.

    A list is written as the places of its items, and an object as the place of its list of keys,
    made negative, and then the places of its values.
    """

    def __init__(self) -> None:
        self._places: dict[Hashable, Place] = {}
        self._written: list[str] = []
        self.size = 0
        """The bytes that it takes in the page."""

    def add(self, value: object) -> Place:
        """The place of a JSON value."""
        if isinstance(value, Place):
            return value
        key = value if isinstance(value, str) else self._key(value)
        if (place := self._places.get(key)) is None:
            place = self._places[key] = Place(len(self._written))
            self._written.append(_encoded(printable(mask(key)) if isinstance(key, str) else key))
            self.size += len(self._written[-1].encode()) + 1
        return place

    def script(self) -> Markup:
        """The text for a `script` element."""
        return Markup(f"[{','.join(self._written)}]")

    def _key(self, value: object) -> Hashable:
        if isinstance(value, dict):
            # Absent reads as undefined, which the page takes as it would take these.
            said = {key: part for key, part in value.items() if part not in (None, (), [])}
            return (~self.add(tuple(said)), *map(self.add, said.values()))
        if isinstance(value, list | tuple):
            return tuple(map(self.add, value))
        # True and 1 are one key of a dict.
        return int(value) if isinstance(value, bool) else value


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _encoded(value: object) -> str:
    """With no `<`, nothing can end the element or start a comment in it."""
    return _encode(value).replace("<", "\\u003c")
