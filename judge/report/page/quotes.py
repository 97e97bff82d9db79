"""Quotes as the page shows them, with as much context and as many screenshots as there is room."""

from collections import Counter
from typing import Literal

from judge.evidence import Evidence
from judge.exhibits import data_url
from judge.masking import mask
from judge.report.page.pool import Pool
from judge.snapshot import Snapshot
from judge.snapshot.surroundings import shown_lines
from judge.store.entry import Entry, Results
from judge.text import counted

Extra = Literal["context", "screenshot"]
MEGABYTES: dict[Extra, float] = {"context": 6, "screenshot": 8}
"""Together they leave room for 10,000 verdicts in a mail of 25 MB."""
_MOST_LINES = 60


class Quotes:
    """Turns evidence into the page's records. Passes may use only half of the room for extras."""

    def __init__(self, results: Results, pool: Pool, megabytes: dict[Extra, float]) -> None:
        self._results, self._pool, self._megabytes = results, pool, megabytes
        self._used: Counter[Extra] = Counter()
        self._left_out: Counter[Extra] = Counter()
        self.pictures: dict[str, int] = {}
        """The number of each screenshot, by its data URL."""

    def record(
        self, entry: Entry, item: Evidence, snapshot: Snapshot | None = None, passed: bool = False
    ) -> dict[str, object]:
        """One piece of evidence."""
        lines = mask(item.quote).split("\n")
        bare: dict[str, object] = {
            "where": item.where,
            "kind": item.kind,
            "note": item.note,
            "first": item.lines and item.lines[0],
            # Added now, so that these lines are not charged to the context.
            "lines": self._pool.add(shown_lines(lines[:_MOST_LINES])),
            "more": len(lines[_MOST_LINES:]) or None,
        }
        context = self._context(item, snapshot, passed) if snapshot else {}
        return bare | context | self._screenshot(entry, item, passed)

    def omissions(self) -> list[str]:
        """A sentence for each kind of thing that did not all fit."""
        return [
            f"This page keeps at most {self._megabytes[extra]:g} MB of {extra}"
            f"{'s' * (extra == 'screenshot')}, and passes get half of that. It is left out for "
            f"{counted(count, 'quote')}."
            for extra, count in self._left_out.items()
        ]

    def _context(self, item: Evidence, snapshot: Snapshot, passed: bool) -> dict[str, object]:
        if (around := snapshot.around(item)) is None:
            return {}
        start, end = around.marked
        if end - start > _MOST_LINES:
            return {}
        if not self._admits("context", passed):
            return {"noContext": True}
        context = {
            "first": around.first_line,
            "lines": around.lines,
            "marked": (start, end),
        }
        before = self._pool.size
        place = self._pool.add(context)
        self._used["context"] += self._pool.size - before
        return {"context": place}

    def _screenshot(self, entry: Entry, item: Evidence, passed: bool) -> dict[str, object]:
        if not item.screenshot:
            return {}
        if (picture := self._results.picture(entry, item.screenshot)) is None:
            return {"noPicture": "The screenshot was not kept with these results."}
        if (url := data_url(picture)) not in self.pictures:
            if not self._admits("screenshot", passed, len(url)):
                return {"noPicture": "The screenshot is left out, to keep this page small."}
            self.pictures[url] = len(self.pictures)
            self._used["screenshot"] += len(url)
        return {"picture": self.pictures[url]}

    def _admits(self, extra: Extra, passed: bool, size: int = 1) -> bool:
        fits = self._used[extra] + size <= self._megabytes[extra] * (500_000 if passed else 1e6)
        if not fits:
            self._left_out[extra] += 1
        return fits
