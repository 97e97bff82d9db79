"""Keep many runs from filling a log with the same warning."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger("judge")
_MOST_OF_A_KIND = 10


@contextmanager
def each_warning_once(*unsaid: str) -> Iterator[None]:
    """Say each warning once, and ten at most that differ only in their details.

    Those that start with any of `unsaid` are never said.
    """
    said: set[str] = set()
    kinds: Counter[object] = Counter()

    def is_new(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if message in said or message.startswith(unsaid) or kinds[record.msg] >= _MOST_OF_A_KIND:
            return False
        said.add(message)
        kinds[record.msg] += 1
        return True

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def plain_arguments(record: logging.LogRecord) -> tuple[object, ...]:
    """A message's arguments in a form that can go to another process."""
    return tuple(a if isinstance(a, int | float) else str(a) for a in record.args or ())
