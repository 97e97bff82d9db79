"""Keyed names for users, and the key. Without the key, no guess at an id can be checked."""

import hashlib
import hmac
import logging
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from judge.errors import InputError

KEY = "JUDGE_ARENA_KEY"
KEY_FILE = "JUDGE_ARENA_KEY_FILE"
PSEUDONYM = re.compile(r"user-[0-9a-f]{16}")

_SHORTEST_KEY = 16
_NEVER_PART_OF_A_WORD = 10
_log = logging.getLogger("judge")


class Key:
    """The secret behind pseudonyms, and behind every hash that is stored."""

    def __init__(self, secret: bytes, origin: str) -> None:
        if len(secret) < _SHORTEST_KEY:
            raise InputError(f"{origin}: a key needs at least {_SHORTEST_KEY} characters")
        self._secret, self.origin = secret, origin
        self.fingerprint = self.seal("fingerprint").hex()[:12]
        """Tells one key from another, and gives neither away."""

    def seal(self, *parts: object) -> bytes:
        """An HMAC of values whose `repr` is stable."""
        return hmac.digest(self._secret, ascii(parts).encode(), hashlib.sha256)

    def pseudonym(self, user: str) -> str:
        """The name under which a user is kept."""
        return f"user-{self.seal('user', user.strip()).hex()[:16]}"

    def conversation(self, id: str) -> str:
        """The name under which a conversation's draw is recorded. An id may hold its user's."""
        return self.seal("conversation", id.strip()).hex()[:24]

    def renamer(self, *ids: str) -> Callable[[str], str]:
        """A function that replaces each of one user's ids with the pseudonym of the first."""
        # "42" or "al" would be found everywhere, and says nothing of who it is.
        sought = [id.lower() for id in map(str.strip, ids) if len(id) >= (5 if id.isdigit() else 3)]
        pseudonym = self.pseudonym(ids[0]) if sought else ""

        def renamed(text: str) -> str:
            if not any(map(text.lower().__contains__, sought)):
                return text
            patterns = map(_as_a_word, sorted(sought, key=len, reverse=True))
            return re.sub("|".join([pseudonym, *patterns]), pseudonym, text, flags=re.IGNORECASE)

        return renamed


def load_key(*, needed_by: Path | None = None) -> Key:
    """The key in the environment, or else in its file.

    The file is made on first use, unless a store or a record `needed_by` was written with a key.
    """
    if secret := os.environ.get(KEY, "").strip():
        return Key(os.fsencode(secret), KEY)
    file = key_file()
    try:
        if not os.path.lexists(file):
            if needed_by:
                raise InputError(
                    f"{needed_by}: its key is missing, so its users cannot be recognised; "
                    f"restore {file}, or set {KEY} to the key that it was written with"
                )
            _make(file)
        if os.name == "posix" and file.stat().st_mode & 0o077:
            _log.warning("%s: others can read this key; run `chmod 600` on it", file)
        return Key(file.read_bytes().strip(), str(file))
    except OSError as error:
        raise InputError(f"{file}: the key cannot be used ({error.strerror}); set {KEY}") from None


def key_file() -> Path:
    """With the user's settings: a cache is cleared, and a store's folder is handed to others."""
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
    return Path(os.environ.get(KEY_FILE) or settings / "agentic-judge" / "arena.key")


def _as_a_word(id: str) -> str:
    if len(id) >= _NEVER_PART_OF_A_WORD:
        return re.escape(id)
    return rf"(?:(?<![a-z0-9])|(?<=\\[nt])){re.escape(id)}(?![a-z0-9])"


def _make(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # A temporary file is its owner's alone, and linking it lets two processes agree on one key.
    with tempfile.NamedTemporaryFile(dir=file.parent, buffering=0) as draft:
        draft.write(os.urandom(32).hex().encode() + b"\n")
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, file)
        except FileExistsError:
            return
    _log.warning("made the key for pseudonyms, %s; keep a copy of it, apart from the store", file)
