"""Notice that a server cut a prompt to fit its context and did not say so, as Ollama does.

The only sign is a count of prompt tokens far below what was sent. Some servers give a fixed count,
or leave out what they had cached, so the count must also be one that a context could have.
"""

import math
import re

from judge.evidence import CHARS_PER_TOKEN
from judge.models.chat import Body, Reply
from judge.models.tokens import request_parts

_PIECE = re.compile(r"\w+|[^\w\s]+")
_LEAST_USUAL, _LEAST_ODD = 500, 1_900


def truncated(body: Body, reply: Reply, known: int | None = None) -> int | None:
    """How many tokens the server read, if it cannot have read all. It once stopped at `known`."""
    read = (reply.input_tokens or 0) + reply.cached_tokens
    if read < _LEAST_USUAL:
        return None
    text = "\n".join(part["text"] for part in request_parts(body) if "text" in part)
    if read >= len(text) / CHARS_PER_TOKEN:
        return None
    # A run of spaces or dashes may be one token, however long.
    share = read / max(1, min(len(text) / CHARS_PER_TOKEN, len(_PIECE.findall(text))))
    usual = abs(read - 2 ** round(math.log2(read))) <= read / 100
    cut = (read == known and share < 1) or (share < 0.9 if usual else share < 0.5)
    return read if cut and (usual or read >= _LEAST_ODD) else None
