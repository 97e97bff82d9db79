"""Replace a file so that no reader ever sees part of it."""

import os
import uuid
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: Path, text: str | bytes | Iterable[str]) -> None:
    """Write `text`, whole or in pieces, to `path` in one step. On an error the old file stays."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            pieces = [text] if isinstance(text, str | bytes) else text
            file.writelines(piece.encode() if isinstance(piece, str) else piece for piece in pieces)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
