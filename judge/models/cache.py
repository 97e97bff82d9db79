"""Accepted replies on disk, one file each. Whatever goes wrong here costs only time."""

import json
import logging
from pathlib import Path

from judge.atomic import replace_file
from judge.models.chat import Body, Reply, fingerprint
from judge.once import Once

FORMAT = 1

_log = logging.getLogger("judge")
_warned = Once()


class ReplyCache:
    """One model's replies, by request."""

    def __init__(self, folder: Path, identity: str) -> None:
        self._folder = folder / f"replies-{FORMAT}"
        self._identity = identity

    def get(self, body: Body) -> Reply | None:
        """The reply to exactly this request, if it is there and intact."""
        for blind in (False, True):
            if text := self._read(self._path(body, blind)):
                return Reply(text=text, blind=blind)
        return None

    def _read(self, path: Path) -> str | None:
        try:
            entry = json.loads(path.read_bytes())
            if entry == _entry(path, str(entry["text"])):
                return str(entry["text"])
        except FileNotFoundError:
            return None
        except OSError as error:
            self._warn(f"cannot be read ({error.strerror})")
            return None
        except (ValueError, LookupError, TypeError, RecursionError):
            pass
        self._warn("has a damaged entry")
        return None

    def put(self, body: Body, reply: Reply) -> None:
        """Keep a reply, if the disk allows."""
        path = self._path(body, reply.blind)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, json.dumps(_entry(path, reply.text)))
        except OSError as error:
            self._warn(f"cannot be written ({error.strerror})")

    def _path(self, body: Body, blind: bool) -> Path:
        key = fingerprint([self._identity, body, "blind"] if blind else [self._identity, body])
        return self._folder / key[:2] / f"{key}.json"

    def _warn(self, trouble: str) -> None:
        message = "%s: the reply cache %s, so some calls are repeated. It is safe to delete."
        _warned(self._folder, lambda: _log.warning(message, self._folder, trouble))


def _entry(path: Path, text: str) -> dict[str, object]:
    return {"format": FORMAT, "text": text, "check": fingerprint([path.stem, text])}
