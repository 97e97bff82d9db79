"""Where an endpoint is and which key opens it, from an argument and the environment."""

import os
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from judge.errors import InputError
from judge.masking import MASK

_OPENAI = "https://api.openai.com/v1"
_AZURE_HOSTS = (".azure.com", ".azure.us", ".azure.cn")


@dataclass(frozen=True)
class Address:
    """A checked base URL, and the key for it. Its `str` is safe to show and to store."""

    url: SplitResult = field(repr=False)
    key: str = field(repr=False)
    key_variable: str | None
    apart: bool = False
    """None of the credentials in the environment is meant for this host, but its own key."""

    @classmethod
    def own(cls, url: str, variable: str | None, source: str) -> "Address":
        """An address that gets the key in `variable`, or else none. Raises `InputError`."""
        if variable is None:
            return cls(_parse(url, source), "", "a variable that you name with key=", apart=True)
        if not (key := _set(variable)[1]):
            # The name is not repeated, since it may be the key itself.
            raise InputError(
                f"{source}: key= takes the name of an environment variable that is set"
            )
        return cls(_parse(url, source), _checked(key, variable), variable, apart=True)

    @classmethod
    def find(cls, base_url: "str | Address | None") -> "Address":
        """The address that the user meant. Raises `InputError`."""
        if isinstance(base_url, Address):
            return base_url
        source, text = (
            ("--base-url", base_url) if base_url else _set("JUDGE_BASE_URL", "OPENAI_BASE_URL")
        )
        url = _parse(text or _OPENAI, source)
        variable, key = _set("JUDGE_API_KEY", *_provider_variables(url))
        if not key and not text:
            raise InputError(
                "a remote model needs a key or an address: set JUDGE_API_KEY for OpenAI, "
                "or give --base-url (or JUDGE_BASE_URL) for Azure or a local server"
            )
        return cls(url, _checked(key, variable), variable)

    def __str__(self) -> str:
        version = self.query.get("api-version")
        shown = f"{self.url.scheme}://{self.url.netloc.rpartition('@')[2]}{self.url.path}"
        return shown + (f"?api-version={version}" if version else "")

    @property
    def base(self) -> str:
        """The URL without its query, to which the SDK adds a path."""
        return self.url._replace(query="", fragment="").geturl()

    @property
    def query(self) -> dict[str, str]:
        """The parameters that every request carries."""
        return dict(parse_qsl(self.url.query))

    @property
    def headers(self) -> dict[str, Any]:
        """Azure's deployment URLs take the key in a header of their own."""
        azure = {"api-key": self.key} if self.key and _is_azure(self.url) else {}
        return _without_ambient(self.key) | azure if self.apart else azure

    @property
    def is_local(self) -> bool:
        """Whether the server is on this machine."""
        return bool(re.fullmatch(r"localhost|::1|0\.0\.0\.0|127[.\d]+", self.url.hostname or ""))

    def without_secrets(self, text: str, *, words_too: bool = True) -> str:
        """A server's words, less any credentials that it echoed.

        A model's reply needs its words, so without `words_too` those that could be one stay.
        """
        parameters = [value for name, value in self.query.items() if name != "api-version"]
        for secret in filter(None, [self.key, unquote(self.url.password or ""), *parameters]):
            if not words_too and len(secret) < (16 if secret.isalpha() else 8):
                continue
            # A local server's stand-in key, such as "x", also occurs inside ordinary words.
            pattern = re.escape(secret) if len(secret) >= 8 else rf"\b{re.escape(secret)}\b"
            text = re.sub(pattern, MASK, text)
        return text


def _set(*variables: str) -> tuple[str | None, str]:
    values = ((name, os.environ.get(name, "").strip()) for name in variables)
    return next(((name, value) for name, value in values if value), (None, ""))


def _checked(key: str, variable: str | None) -> str:
    if not re.fullmatch(r"[ -~]*", key):
        raise InputError(f"{variable}: the key has a character that no key has; copy it again")
    return key


def _without_ambient(key: str) -> dict[str, Any]:
    """Undoes the headers that the SDK takes from the environment and sends to any host."""
    from openai import Omit

    custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    names = [line.partition(":")[0].strip() for line in custom if ":" in line]
    ambient = ("OpenAI-Organization", "OpenAI-Project", *names)
    omitted = {name: Omit() for name in ambient if name.lower() != "authorization"}
    return {**omitted, "Authorization": f"Bearer {key or 'none'}"}


def _provider_variables(url: SplitResult) -> tuple[str, ...]:
    if _is_azure(url):
        return "AZURE_OPENAI_API_KEY", "OPENAI_API_KEY"
    if url.hostname == urlsplit(_OPENAI).hostname:
        return ("OPENAI_API_KEY",)
    return "OPENAI_API_KEY", "AZURE_OPENAI_API_KEY"


def _is_azure(url: SplitResult) -> bool:
    by_form = "/openai/deployments/" in url.path or "api-version=" in url.query
    return by_form or (url.hostname or "").endswith(_AZURE_HOSTS)


def _parse(text: str, source: str | None) -> SplitResult:
    try:
        url = urlsplit(text.strip())
        host = (url.hostname or "").encode("idna")
        sound = (
            url.scheme in ("http", "https") and url.port != 0 and re.fullmatch(rb"[\w.:-]+", host)
        )
    except ValueError:
        sound = False
    if not sound or not text.strip().isprintable() or " " in text.strip():
        # The text is not repeated: there is no telling which part of it is a password.
        raise InputError(f"{source}: not a valid URL; write it like http://localhost:11434/v1")
    return url._replace(path=url.path.rstrip("/").removesuffix("/chat/completions"))
