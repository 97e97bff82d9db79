"""The judges that a user names, as in `local,gpt-5,qwen3,url=http://gpu:8000/v1,key=GPU_KEY`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.errors import InputError
from judge.fingerprints import as_folder_name
from judge.models.address import Address
from judge.models.chat import ChatModel
from judge.models.choice import LOCAL, RULES, Backend, choose_backend

_FORM = "write NAME, NAME,url=URL or NAME,url=URL,key=VARIABLE"


@dataclass(frozen=True)
class Member:
    """A judge as it was named. With no `address`, a remote model is at the usual endpoint."""

    model: str | ChatModel | None
    address: Address | None = field(default=None, repr=False)

    @property
    def is_reached(self) -> bool:
        """Whether it is a remote model's name, to which an endpoint or a batch must be found."""
        return isinstance(self.model, str) and self.model not in (LOCAL, RULES)


@dataclass(frozen=True)
class Reach:
    """How remote models are reached. `apart` gives each a batch folder of its own."""

    base_url: str | None
    batch: Path | None
    wait: bool
    apart: bool

    def backend(self, member: Member) -> Backend:
        if member.model is not None and not member.is_reached:
            return choose_backend(member.model, None, None, False)
        batch = self.batch
        if batch and self.apart:
            # A provider takes one model's requests in a file.
            batch /= as_folder_name(f"@{member.model}")
        return choose_backend(member.model, member.address or self.base_url, batch, self.wait)


def read_members(named: Iterable[str | ChatModel], option: str) -> list[Member]:
    """Raises `InputError`, which repeats nothing that could be a key."""
    members = []
    for item in named:
        if isinstance(item, str):
            members += [_member(part, option) for part in re.split(r",(?![^,=]*=)", item)]
        else:
            members.append(Member(item))
    return members


def told_apart(backends: list[Backend]) -> list[Backend]:
    """Votes go by name, and one name may be served at two endpoints."""
    served: dict[str, dict[str, int]] = {}
    for backend in backends:
        places = served.setdefault(backend.name, {})
        places.setdefault(backend.identity, len(places) + 1)
    return [
        replace(b, name=f"{b.name} ({served[b.name][b.identity]})")
        if len(served[b.name]) > 1
        else b
        for b in backends
    ]


def _member(text: str, option: str) -> Member:
    name, *pairs = (part.strip() for part in text.split(","))
    given = {k.strip().lower(): v.strip() for k, _, v in (pair.partition("=") for pair in pairs)}
    sound = set(given) <= {"url", "key"} and len(given) == len(pairs) and all(given.values())
    if not name or "=" in name or "://" in name or not sound:
        raise InputError(f"{option}: {_FORM}")
    if not given:
        return Member(name)
    if name in (LOCAL, RULES):
        raise InputError(f"{option} {name}: it runs on this machine, and takes no url or key")
    if "url" not in given:
        raise InputError(f"{option} {name}: a key goes only to a host that you name; add url=URL")
    return Member(name, Address.own(given["url"], given.get("key"), f"{option} {name}"))
