"""Each agent's model family and date: from a column, from a file, or guessed from its name."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from judge.errors import InputError
from judge.masking import mask
from judge.miniset.naming import matched
from judge.miniset.reading import Results
from judge.miniset.reading.columns import KEYS, facts_in, names_in
from judge.miniset.reading.gathering import safe_name
from judge.spreadsheet import Columns, number, read_tables
from judge.spreadsheet.spellings import first_spellings
from judge.tasks.fields import shown

_FAMILIES = {
    "claude": "claude|opus|sonnet|haiku",
    "gpt": r"gpt|chatgpt|o[134](?![a-z\d])",
    "gemini": "gemini|gemma",
    "mistral": "mistral|mixtral|devstral|codestral",
    "llama": "llama|codellama|swellama",
    **{name: name for name in ("deepseek", "glm", "grok", "kimi", "minimax", "nemotron", "qwen")},
}
_FAMILY = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _FAMILIES.items()) + ")"
)
_WORD = re.compile(r"[^\W_]+")
_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:(\d\d)(\d\d)|[-/._](\d\d?)[-/._](\d\d?))(?!\d)")
_FORMS = ("%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y", "%Y %m", "%Y")
_COLUMNS = Columns({key: KEYS[key] for key in ("agent", "family", "date")}, required=("agent",))


def with_lineage(results: Results, path: Path) -> Results:
    """Add what a table of `agent` with `family` or `date` says."""
    families, dates = dict(results.families), dict(results.dates)
    for table in read_tables(path, _COLUMNS):
        if len(table.columns) == 1:
            raise table.error(f'no column is headed "family" or "date"; found {table.headings()}')
        names = list(map(safe_name, names_in(table.column("agent"))))
        if not (meant := matched(dict.fromkeys(names), results.matrix.agents)):
            raise table.error(f"it names none of the agents in {results.source}")
        named, dated = facts_in(table, names)
        families |= {meant[name]: mask(named[name]) for name in meant if name in named}
        dates |= {meant[name]: dated[name] for name in meant if name in dated}
    return replace(results, families=families, dates=dates)


def families_of(results: Results, agents: Sequence[str]) -> list[str | None]:
    """Those that were given, or if none was, those that the names suggest."""
    if not results.families:
        return guessed_families(agents)
    spelt = first_spellings(results.families.values())
    return [spelt.get(results.families.get(agent, "")) for agent in agents]


def guessed_families(agents: Sequence[str]) -> list[str | None]:
    """The last well-known model in a name, since a harness comes first. Else its first word."""
    found = [[one.lastgroup for one in _FAMILY.finditer(name.lower())] for name in agents]
    known = [names[-1] if names else None for names in found]
    if 2 * known.count(None) <= len(agents):
        return known
    words = [[w for w in _WORD.findall(name.lower()) if not w.isdigit()] for name in agents]
    common = {w for w in words[0] if all(w in others for others in words)}
    firsts = [next((word for word in own if word not in common), None) for own in words]
    counts = Counter(firsts)
    return [first if counts[first] > 1 else None for first in firsts]


def dates_of(results: Results, agents: Sequence[str]) -> list[date | None]:
    """The earliest date on an agent's rows, or if no agent has one, the first in its name."""
    if not results.dates:
        return [_date_in(agent) for agent in agents]
    days = _days(
        {cell for agent in agents for cell in results.dates.get(agent, ())}, results.source
    )
    return [min(map(days.__getitem__, results.dates.get(a, ())), default=None) for a in agents]


def _days(cells: set[str], source: str) -> dict[str, date]:
    """01/02/2025 is two different days, unless the other cells show which comes first."""
    plain = {cell: day for cell in cells if (day := _date_in(cell) or _serial(cell))}
    rest = sorted(cells - plain.keys())
    readings = {days for form in _FORMS if None not in (days := tuple(_in(form, c) for c in rest))}
    if len(readings) != 1:
        unclear = shown(mask(rest[0]))
        raise InputError(f"{source}: dates such as {unclear} are unclear; write them as 2025-01-31")
    return plain | {cell: day for cell, day in zip(rest, readings.pop(), strict=True) if day}


def _in(form: str, cell: str) -> date | None:
    try:
        return datetime.strptime(" ".join(_WORD.findall(cell)[:3]), form).date()
    except ValueError:
        return None


def _serial(cell: str) -> date | None:
    """A spreadsheet's count of days, or seconds since 1970."""
    count = number(cell) or 0
    if 30_000 < count < 80_000:
        return date(1899, 12, 30) + timedelta(count)
    return datetime.fromtimestamp(count, UTC).date() if 1e9 < count < 4e9 else None


def _date_in(text: str) -> date | None:
    for found in _YEAR_FIRST.finditer(text):
        with suppress(ValueError):
            return date(*map(int, filter(None, found.groups())))
    return None
