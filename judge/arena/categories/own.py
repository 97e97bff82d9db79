"""The user's own categories: a file of names, each with keywords or a description."""

from collections import Counter
from pathlib import Path

from judge.folders import Location
from judge.process.rules_file import documents
from judge.record import Record
from judge.tasks.fields import Fields, place_of, shown
from judge.terms import terms
from judge.userfile import UserFile

OTHER = "other"
_EXAMPLE = "as in `billing: [invoice, refund]`"


class Categories(Record):
    """Each name with its cues. A cue is the stems of a keyword, or of one word of a description."""

    cues: dict[str, tuple[str, ...]]

    def closest(self, request: str) -> str:
        """The category with the most cues in a request, and the first of equals; else `other`."""
        text = f" {' '.join(terms(request))} "
        met = {name: [c for c in cues if f" {c} " in text] for name, cues in self.cues.items()}
        shared = Counter(cue for cues in met.values() for cue in cues)
        best = max(met, key=lambda name: sum(len(c.split()) / shared[c] for c in met[name]))
        return best if met[best] else OTHER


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
    return Categories(cues={str(name).strip(): _cues(file, name, table[name]) for name in table})


def _cues(file: UserFile, name: str, given: object) -> tuple[str, ...]:
    if isinstance(given, dict):
        (fields := Fields(file, given)).allow_only("keywords", "description")
    else:
        fields = Fields(file, {"keywords" if isinstance(given, list) else "description": given})
    keywords = [" ".join(terms(keyword)) for keyword in fields.names("keywords")]
    if not (cues := [*filter(None, keywords), *terms(fields.text("description") or "")]):
        cause = f"{shown(name)} has no keywords and no description; give some, {_EXAMPLE}"
        raise file.error(cause, place_of(name))
    return tuple(dict.fromkeys([*cues, *filter(None, [" ".join(terms(name))])]))
