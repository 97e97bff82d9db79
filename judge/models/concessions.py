"""Plainer forms of a request, for servers that reject part of it."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from judge.models.chat import Body

_NO_IMAGE = "[No image is attached: this model could not be sent it. Do not guess what it shows.]"
_FORMAT = r"response.?format|json.?schema|json.?object|json mode|structured.?output|grammar|guided"
_TOKEN_LIMIT = r"max_(?:completion_)?tokens"
_NO_VISION = (
    r"multi.?modal|\bvision|mmproj|image.?input|image_url.{0,30}support|unknown variant .image"
    r"|(?:not support|n't support|not accept)\w* image|images? (?:\w+ ){0,2}(?:not |un)supported"
    r"|content.{0,40}(?:must be|valid|expected) (?:a )?string"
)


@dataclass(frozen=True)
class Concession:
    """One thing to give up, and the words by which a server asks for that."""

    what: str
    asked_by: str
    apply: Callable[[Body], Body]
    lasting: bool = True
    """Whether it says something of the server, and so holds for later requests."""
    on_a_guess: bool = True
    """Whether to try it when the server does not say what it dislikes."""


def concede(body: Body, made: Collection[Concession]) -> Body:
    """The request with some concessions made."""
    for concession in _CONCESSIONS:
        if concession in made:
            body = concession.apply(body)
    return body


def blinds(body: Body, made: Collection[Concession]) -> bool:
    """Whether the concessions take pictures out of a request."""
    return any(c.apply is _text_only for c in made) and _text_only(body) != body


def next_concession(sent: Body, complaint: str, *, guess: bool) -> Concession | None:
    """What to give up after a rejection: what the server named, or with `guess` the least loss."""
    possible = [concession for concession in _CONCESSIONS if concession.apply(sent) != sent]
    named = [c for c in possible if re.search(c.asked_by, complaint, re.IGNORECASE)]
    guesses = [c for c in possible if guess and c.on_a_guess]
    return next(iter(named + guesses), None)


def _without(*keys: str) -> Callable[[Body], Body]:
    return lambda body: {key: value for key, value in body.items() if key not in keys}


def _json_mode(body: Body) -> Body:
    wanted = "response_format" in body
    return {**body, "response_format": {"type": "json_object"}} if wanted else body


def _older_limit(body: Body) -> Body:
    return {{"max_completion_tokens": "max_tokens"}.get(k, k): v for k, v in body.items()}


def _system_as_user(body: Body) -> Body:
    if [message["role"] for message in body["messages"][:2]] != ["system", "user"]:
        return body
    system, user, *rest = body["messages"]
    if isinstance(user["content"], str):
        content: Any = f"{system['content']}\n\n{user['content']}"
    else:
        content = [{"type": "text", "text": system["content"]}, *user["content"]]
    return {**body, "messages": [{**user, "content": content}, *rest]}


def _text_only(body: Body) -> Body:
    messages = [{**message, "content": _flat(message["content"])} for message in body["messages"]]
    return {**body, "messages": messages}


def _flat(content: str | list[dict[str, Any]]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] if part["type"] == "text" else _NO_IMAGE for part in content)


_CONCESSIONS = (
    Concession("a JSON schema", _FORMAT, _json_mode),
    Concession("response_format", _FORMAT, _without("response_format")),
    Concession("seed", r"\bseed|_seed", _without("seed")),
    Concession("temperature", "temperature", _without("temperature")),
    Concession("max_completion_tokens", _TOKEN_LIMIT, _older_limit),
    Concession("max_tokens", _TOKEN_LIMIT, _without("max_tokens")),
    Concession(
        "a system message",
        r"system (?:role|message|prompt)|role.{0,60}system|roles must alternate",
        _system_as_user,
        on_a_guess=False,
    ),
    Concession("images", _NO_VISION, _text_only, on_a_guess=False),
    # One corrupt or oversized image must not blind the model to other requirements' images.
    Concession("an image", "image", _text_only, lasting=False),
)
