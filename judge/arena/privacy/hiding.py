"""Replace what tells of a person or a machine with a word in brackets."""

import re
import string
from functools import lru_cache

from judge.arena.privacy import machines, people
from judge.masking import mask

_FINDERS = (
    people.mailboxes, people.homes, people.phones, people.numbers,
    machines.ip_addresses, machines.hardware, machines.hosts,
)  # fmt: skip
# Chinese, Japanese and Thai put no space round an address, so their letters must end a word.
_UNSPACED = re.compile(r"[\u00a0\u0e00-\u0e7f\u2009\u202f\u2e80-\ud7ff\uf900-\uffef]")
_LONGEST_REMEMBERED = 2_000
_READ_AHEAD = 2_000
_LONGEST_WITH_SPACES = 200
_IN_A_WORD = string.ascii_letters + string.digits + string.punctuation


def mask_personal(text: str) -> str:
    """Hide secrets, emails, phone numbers, addresses of machines and the names of home folders."""
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _masked(text)


def mask_and_cut(text: str, letters: int) -> str:
    """The start of a text, masked first, since half an address would no longer be known."""
    if len(text) <= letters + _READ_AHEAD:
        masked = mask_personal(text)
        return masked if len(masked) <= letters else f"{masked[: letters - 1]}…"
    # Whatever was cut in two lies at the end of the part that was read, which is dropped.
    masked = _masked(text[: letters + _READ_AHEAD]).rstrip(_IN_A_WORD)[:-_LONGEST_WITH_SPACES]
    return f"{masked[: letters - 1]}…"


def _masked(text: str) -> str:
    text = mask(text)
    spaced = text if text.isascii() else _UNSPACED.sub(" ", text)
    found = [span for find in _FINDERS for span in find(text if find is people.homes else spaced)]
    pieces, done = [], 0
    for start, end, word in sorted(found, key=lambda span: (span[0], -span[1])):
        if start >= done:
            pieces += [text[done:start], word]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


_remembered = lru_cache(maxsize=4_096)(_masked)
