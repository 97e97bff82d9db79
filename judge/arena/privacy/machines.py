"""Where a text names a machine. Loopback addresses name none, and stay."""

import ipaddress
import re
from collections.abc import Iterator

Span = tuple[int, int, str]
"""Where something private starts and ends, and the word that stands for it."""

HOST = "[host]"

_BYTE = r"(?:25[0-5]|2[0-4]\d|[01]?\d?\d)"
_START = r"(?:(?<![A-Za-z0-9])(?<!\d\.)|(?<=\\[nt])|(?<=%[24][0Ff]))"
_FOUR_PARTS = re.compile(r"\.\d{1,3}\.\d{1,3}\.\d")
_IPV4 = re.compile(rf"{_START}(?:{_BYTE}\.){{3}}{_BYTE}(?![A-Za-z0-9]|\.\d{{1,3}}(?!\d))")
_PRIVATE = re.compile(r"10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|169\.254\.")
_NOBODYS = ("127.", "0.", "255.")
_VERSION = re.compile(r"(?:version|\bver|release|build|firmware|section)(?: is)?\W{1,4}$", re.I)
_PACKAGE = re.compile(r"(?:[=<>~!]=|(?<!ip)(?<!host)(?<=[a-z])-|\b[A-Z][A-Za-z]+/)$")
_IPV6 = re.compile(r"(?<![0-9A-Za-z])(?:[23fF][0-9A-Fa-f]{3}|64|::[fF]{4}):[0-9A-Fa-f:.]{2,45}")

_PAIR = "[0-9A-Fa-f]{2}"
_MAC_HINT = re.compile(r"[:-]\w\w[:-]\w\w[:-]\w\w[:-]|\.\w{4}\.")
_MAC = re.compile(
    rf"(?<![0-9A-Za-z])(?:{_PAIR}(?::{_PAIR}){{5,19}}|(?<!-){_PAIR}(?:-{_PAIR}){{5}}(?!-)"
    r"|(?<!\.)[0-9a-f]{4}\.[0-9a-f]{4}\.[0-9a-f]{4}(?!\.\w))(?![0-9A-Za-z])"
)

_INSIDE = "internal|local|localdomain|lan|corp|intranet|intra|svc|consul"
_HOST_HINT = re.compile(rf"\.(?:{_INSIDE}|home\.arpa|ts\.net)\b", re.IGNORECASE)
_DOTTED = re.compile(r"(?<![\w.-])[\w-]++(?:\.[\w-]++)++(?!\()")
_INTERNAL = re.compile(
    rf"\.(?:(?:{_INSIDE})(?:(?:\.[\w-]{{1,63}}){{1,3}}\.(?:com|net|org|io|co|dev|ai|edu|de|uk|fr))?"
    r"|home\.arpa|ts\.net)$",
    re.IGNORECASE,
)
_CODE = re.compile(r"(?:self|this|threading|env|settings|config|com|org|java|jdk|CLAUDE)\.")
_NUMBERED = re.compile(r"\b(?:ip|ec2)(?:-\d{1,3}){4}\b(?:\.[\w-]++)*+")
_ONE_WORD = re.compile(r"(?:https?|ssh|ftp)://(?!localhost\b)([A-Za-z][\w-]++)(?=/|:\d)")


def ip_addresses(text: str) -> Iterator[Span]:
    """IPv4 and IPv6 addresses, but not `version 1.2.3.4`, `12:30:45` or `items[1::2]`."""
    if _FOUR_PARTS.search(text):
        for found in _IPV4.finditer(text):
            if not _is_harmless(found[0], text[max(0, found.start() - 24) : found.start()]):
                yield *found.span(), "[ip]"
    if text.count(":") > 1:
        for found in _IPV6.finditer(text):
            if address := _ipv6_at_start(found[0]):
                yield found.start(), found.start() + len(address), "[ip]"


def hardware(text: str) -> Iterator[Span]:
    """MAC addresses. Six numbers with dashes between them are a time."""
    if _MAC_HINT.search(text):
        for found in _MAC.finditer(text):
            if not found[0].replace("-", "").isdigit():
                yield *found.span(), "[mac]"


def hosts(text: str) -> Iterator[Span]:
    """Names that only resolve inside a network, and those that spell an address."""
    if _HOST_HINT.search(text):
        for found in _DOTTED.finditer(text):
            if _INTERNAL.search(found[0]) and not _CODE.match(found[0]):
                yield *found.span(), HOST
    if "ip-" in text or "ec2-" in text:
        yield from ((*found.span(), HOST) for found in _NUMBERED.finditer(text))
    if "://" in text:
        yield from ((*found.span(1), HOST) for found in _ONE_WORD.finditer(text))


def _is_harmless(address: str, before: str) -> bool:
    if address.startswith(_NOBODYS) or _VERSION.search(before):
        return True
    return not _PRIVATE.match(address) and bool(_PACKAGE.search(before))


def _ipv6_at_start(written: str) -> str | None:
    """A full stop, a colon or a port may follow the address."""
    for address in (written.rstrip("."), written.rstrip(".:"), written.rpartition(":")[0]):
        try:
            ipaddress.IPv6Address(address)
        except ValueError:
            continue
        return address if address.count(":") > 2 or address[0] in "fF" else None
    return None
