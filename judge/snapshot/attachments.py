"""What many verdicts share goes by a name that holds its hash, so that a store keeps it once."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Any

from judge.models.chat import Call
from judge.record import Record

Attachment = tuple[str, bytes]


def attachment(content: bytes | Record) -> Attachment:
    """A picture, or a record as JSON, with its name."""
    # The store's records hold snapshots, so it cannot be imported before they are defined.
    from judge.store.parts import as_bytes, hash_of

    if isinstance(content, Record):
        data, suffix = as_bytes(content.model_dump(mode="json", exclude_defaults=True)), "json"
    else:
        data, suffix = content, "png" if content.startswith(b"\x89PNG") else "jpg"
    return f"parts/{hash_of(data)}.{suffix}", data


def detached(calls: Sequence[Call]) -> tuple[tuple[Call, ...], dict[str, bytes]]:
    """The calls with a name in the place of each picture, and the pictures by name."""
    pictures: dict[str, bytes] = {}

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(named, value))
        if not isinstance(value, dict):
            return value
        if not str(value.get("url")).startswith("data:image/"):
            return {key: named(inner) for key, inner in value.items()}
        name, data = attachment(b64decode(value["url"].partition(",")[2]))
        pictures[name] = data
        return value | {"url": name}

    bodies = ({**call.body, "messages": named(call.body["messages"])} for call in calls)
    pairs = zip(calls, bodies, strict=True)
    return tuple(call.model_copy(update={"body": body}) for call, body in pairs), pictures
