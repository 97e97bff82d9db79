"""Tokens from characters, for text that no server has counted."""

import json
from collections.abc import Iterator
from typing import Any

from judge.evidence import CHARS_PER_TOKEN
from judge.models.chat import Body
from judge.record import Record

REPLY_TOKENS = 300
"""What a reply is taken to need, until some have been seen."""
_PICTURE_CHARS = 4_000


class Traffic(Record):
    """Text that went one way: in the calls that the server counted, and in the others."""

    tokens: int = 0
    counted_chars: int = 0
    uncounted_chars: int = 0

    @classmethod
    def of(cls, chars: int, tokens: int | None = None) -> "Traffic":
        """One text, with the server's count if it gave one."""
        return cls(tokens=tokens, counted_chars=chars) if tokens else cls(uncounted_chars=chars)

    def __add__(self, other: "Traffic") -> "Traffic":
        return Traffic(**{name: count + getattr(other, name) for name, count in self})

    def estimate(self, like: "Traffic") -> int:
        """The tokens in all, taking uncounted text at the rate that `like` shows."""
        rate = like.tokens / like.counted_chars if like.counted_chars else 1 / CHARS_PER_TOKEN
        return self.tokens + round(self.uncounted_chars * rate)


def request_chars(body: Body) -> int:
    """The length of a request, with its schema, and a flat amount for each picture."""
    chars = len(json.dumps(body.get("response_format", ""), separators=(",", ":")))
    parts = request_parts(body)
    return chars + sum(len(part["text"]) if "text" in part else _PICTURE_CHARS for part in parts)


def request_parts(body: Body) -> Iterator[dict[str, Any]]:
    """The texts and pictures of all of a request's messages, in order."""
    for message in body["messages"]:
        content = message["content"]
        yield from [{"text": content}] if isinstance(content, str) else content
