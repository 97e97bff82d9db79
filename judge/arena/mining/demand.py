"""What a user asked to be otherwise, and when two such demands are the same or cannot both hold."""

import re
from dataclasses import dataclass
from functools import cached_property

from judge.terms import stem

Gist = tuple[str, ...]
# Names, paths and numbers stay whole, with their signs: 2.4.1, -5, C++, src/app.py, --json.
_TOKEN = re.compile(r"[-.<>=$€£/]*+\w++(?:[-./:'\u2019]\w++)*+[+#%]*+|[<>=!]=|[<>]")
# Far fewer than a search leaves out: "before", "all", "to" and "not" change what is asked.
_EMPTY = frozenset(
    """a an the work result use uses used using has have is are be must should please it its my our
    your still really just actually always""".split()  # noqa: SIM905
)
# Asking for one of these rules out the other, though the user names only one.
_RIVALS = (
    "tab space", "single double", "ascend descend", "upper lower", "uppercas lowercas",
    "public privat", "dark light", "enabl disabl", "includ exclud", "show hide", "add remov",
    "keep remov", "keep delet", "befor after", "left right", "true fals", "on off", "with without",
    "npm yarn pnpm", "vertic horizont", "british american", "formal inform", "metric imperi",
)  # fmt: skip
_FAMILY = [frozenset(family.split()) for family in _RIVALS]


def gist(text: str) -> Gist:
    """The words that decide a meaning, in order. Only plain words lose their case and ending."""
    tokens = [token for token in _TOKEN.findall(text) if token.lower() not in _EMPTY]
    plain = [t.isalpha() and (t.isupper() or t[1:] == t[1:].lower()) for t in tokens]
    return tuple(
        stem(t.lower()) if is_plain else t for t, is_plain in zip(tokens, plain, strict=True)
    )


@dataclass(frozen=True)
class Demand:
    """A requirement, before it is merged with others."""

    text: str
    quote: str
    negate: bool = False
    wanted: str = ""
    unwanted: str = ""
    """These two are what a correction asks for and turns down. A report of a fault has neither."""

    @cached_property
    def key(self) -> tuple[bool, Gist]:
        """Equal for two wordings of one demand."""
        return self.negate, gist(self.text)

    @cached_property
    def wants(self) -> Gist:
        """The gist of `wanted`."""
        return gist(self.wanted)

    @cached_property
    def refuses(self) -> Gist:
        """The gist of `unwanted`."""
        return gist(self.unwanted)

    def contradicts(self, other: "Demand") -> bool:
        """Whether one turns down what the other asks for, or asks for another value of it."""
        if self.key[1] == other.key[1]:
            return self.negate != other.negate
        if self.wants == other.wants:
            return False
        return self._refuses(other) or other._refuses(self) or _rivals(self.wants, other.wants)

    def _refuses(self, other: "Demand") -> bool:
        refused, wanted = set(self.refuses), set(other.wants)
        return bool(refused) and refused <= wanted and not refused <= set(self.wants)


def _rivals(one: Gist, other: Gist) -> bool:
    """The same words but for a value. A bare number does not say what it is the number of."""
    if len(one) != len(other):
        return False
    differing = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    named = len(differing) < len(one)
    return all(
        (named and _is_value(a) and _is_value(b)) or any({a, b} <= family for family in _FAMILY)
        for a, b in differing
    )


def _is_value(token: str) -> bool:
    return any(letter.isdigit() for letter in token)
