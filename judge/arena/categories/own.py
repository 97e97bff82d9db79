"""The user's own categories: a file of names, each with keywords, a description or examples."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from judge.folders import Location
from judge.process.rules_file import documents
from judge.record import Record
from judge.tasks.fields import Fields, place_of, shown
from judge.terms import terms
from judge.userfile import UserFile

OTHER = "other"
_ALIKE, _MOST_TEXTS = 0.18, 50
_BETWEEN_TOPICS = re.compile(r"[,;] | and | or ")
_ASKING = frozenset(terms("my me our us not no never please help need want get why am don m"))
_EXAMPLE = "as in `billing: [invoice, refund]`"


class Category(Record):
    """What tells one category."""

    keywords: tuple[str, ...]
    """The stems of each."""
    cues: tuple[str, ...]
    """The keywords, the name, and each word of the description and the examples, as stems."""
    texts: tuple[str, ...]
    """What a request's meaning is compared with."""


class Categories(Record):
    """The categories, in the order of their file."""

    named: dict[str, Category]

    def closest(self, request: str, likeness: dict[str, float] | None = None) -> str:
        """The best by its cues in a request and its `likeness` in meaning; else `other`."""
        text = f" {' '.join(_stems(request))} "
        met = {
            name: [cue for cue in (one.keywords if likeness else one.cues) if f" {cue} " in text]
            for name, one in self.named.items()
        }
        shared = Counter(cue for cues in met.values() for cue in cues)
        scores = {name: sum(len(c.split()) / shared[c] for c in met[name]) for name in met}
        # A keyword is the user's own say, so meaning only settles a tie or a request without one.
        alike = likeness or dict.fromkeys(met, 0.0)
        best = max(met, key=lambda name: (scores[name], alike[name]))
        return best if met[best] or alike[best] >= _ALIKE else OTHER


def load_categories(path: Location) -> Categories:
    """Read a YAML, JSON or TOML file. Raises `InputError`."""
    file = UserFile.read(Path(path), megabytes=1)
    values = documents(file)
    if len(values) != 1 or not isinstance(table := values[0], dict):
        raise file.error(f"expected names with keywords or a description, {_EXAMPLE}")
    if str(version := table.pop("format", 1)) not in ("1", "1.0"):
        raise file.error(f"its format is {shown(version)}, and this release reads format 1")
    table = table["categories"] if list(table) == ["categories"] else table
    Fields(file, table)
    if not table:
        raise file.error(f"it names no category; add one, {_EXAMPLE}")
    return Categories(named={str(n).strip(): _category(file, n, table[n]) for n in table})


def _category(file: UserFile, name: str, given: object) -> Category:
    if isinstance(given, dict):
        (fields := Fields(file, given)).allow_only("keywords", "description", "examples")
    else:
        fields = Fields(file, {"keywords" if isinstance(given, list) else "description": given})
    keywords, examples = fields.names("keywords"), fields.names("examples")
    description = fields.text("description") or ""
    told = [term for term in _stems(" ".join([description, *examples])) if term not in _ASKING]
    if not (keywords or description or examples):
        cause = f"{shown(name)} has no keywords, description or examples; give some, {_EXAMPLE}"
        raise file.error(cause, place_of(name))
    summary = f"{name}: {', '.join(filter(None, [description, *keywords]))}"
    texts = [summary, name, *examples, *_BETWEEN_TOPICS.split(description), *keywords]
    return Category(
        keywords=_phrases(keywords),
        cues=tuple(dict.fromkeys([*_phrases(keywords), *told, *_phrases([name])])),
        texts=tuple(filter(None, texts))[:_MOST_TEXTS],
    )


def _phrases(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(_stems(text)) for text in texts)))


def _stems(text: str) -> list[str]:
    """An accent may be saved apart from its letter."""
    return terms(unicodedata.normalize("NFC", text))
