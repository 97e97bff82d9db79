"""What an ingest did."""

from collections.abc import Iterator
from typing import Literal

from judge.record import Record
from judge.text import counted


class Skipped(Record):
    """A conversation that cannot be ranked."""

    conversation: str
    """Its id, or else its position in its file, as in `#3`."""
    source: str
    cause: str


class Ingested(Record):
    """Counts are of conversations. Every text is masked."""

    format: Literal[1] = 1
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    """They were in the store already, as they are or longer."""
    forgotten: int = 0
    """They were left out because their user was forgotten."""
    unchanged_files: int = 0
    """These were not opened, so their conversations are in no count above."""
    stored: int
    """All that the store now holds."""
    unreadable: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    log_warnings: tuple[str, ...] = ()
    """The readers' own, such as that a log is cut off."""

    @property
    def fruitless(self) -> bool:
        """Whether nothing that was given could be used."""
        return not any(
            (self.added, self.updated, self.unchanged, self.forgotten, self.unchanged_files)
        )

    def lines(self) -> Iterator[str]:
        """For a terminal."""
        yield f"{self.added:,} added, {self.updated:,} updated, {self.unchanged:,} already there."
        for count, noun, what in (
            (self.unchanged_files, "file", "unchanged since the last ingest"),
            (self.forgotten, "conversation", "of forgotten users left out"),
            (len(self.skipped), "conversation", "skipped"),
            (len(self.unreadable), "log", "unreadable"),
        ):
            if count:
                yield f"{counted(count, noun)} {what}."
        yield f"The store holds {counted(self.stored, 'conversation')}."
