"""What a logger wrote about a conversation, beside its messages or under `metadata`."""

from typing import Any

from judge.trajectories.values import table, text

_PLACES = ("metadata", "meta", "assignment")
_KEYS = {
    "conversation": ("conversation_id", "conversation", "session_id", "thread_id", "chat_id"),
    "user": ("user", "user_id", "safety_identifier", "end_user"),
    "model": ("model", "model_name"),
    "category": ("category",),
    "time": ("created_at", "started_at", "timestamp", "time", "created", "date", "startTime"),
    "propensity": ("propensity", "probability"),
    "unit": ("unit",),
}
_SPELLINGS = {
    spelling: (label, rank)
    for label, keys in _KEYS.items()
    for rank, key in enumerate(keys)
    for spelling in (key, key.replace("_id", "Id").replace("_at", "At"))
}


def labels(body: dict[str, Any]) -> dict[str, str]:
    """Each label as text, by the name that we have for it. The top level goes first."""
    found: dict[str, str] = {}
    for place in (body, *(table(body.get(name)) for name in _PLACES)):
        for key in sorted(place.keys() & _SPELLINGS, key=_SPELLINGS.__getitem__):
            value = place[key].get("id") if isinstance(place[key], dict) else place[key]
            if not isinstance(value, list) and (written := text(value)):
                found.setdefault(_SPELLINGS[key][0], written)
    return found
