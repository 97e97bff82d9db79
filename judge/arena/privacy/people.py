"""Where a text names a person: a mailbox or a login, a home folder, a phone or another number."""

import re
from collections.abc import Iterator

from judge.arena.privacy.machines import HOST, Span
from judge.capabilities.privacy.shapes import SENSITIVE, shapes_of
from judge.masking import MASK

_MAILBOX = re.compile(
    r"(?<![\w.+-])(?<!\w')(?P<name>(?:[\w.+-]|(?<=\w)'(?=\w))++|(?<=\[masked\]))"
    r"(?:@|%40|\\u0040| ?[\[(]at[\])] ?)(?P<host>[\w-]++(?:\.[\w-]++)*+)"
)
_DOMAIN = re.compile(r"\.(?!(?:png|jpe?g|svg|gif|webp|[jt]s|tgz|patch|service)$)[^\W\d_]{2,24}$")
# What follows the @ of a package, an action or an image.
_RELEASE = re.compile(
    r"v?\d.*|[0-9a-f]{7,64}|latest|next|beta|alpha|canary|stable|main|master|head|sha256|npm"
    r"|workspace|.|.*\.service",
    re.IGNORECASE,
)
_FORGES = ("git@github.com", "git@gitlab.com", "git@bitbucket.org")

_SLASH = r"(?:[/\\]{1,4}+|%2[Ff]|%5[Cc])"
_SPACE = r"(?: |%20|\\ )"
_WORD = r"[\w$@+-]++(?:[.'][\w$@+-]++)*+"
_HOME = re.compile(
    rf"(?:(?:[/\\]|%2[Ff]|%5[Cc])(?:home\d?|Users|USERS|Documents and Settings)|:{_SLASH}users)"
    rf"{_SLASH}(?!(?:Shared|Public|linuxbrew)[/\\]|\w{{1,40}}\.(?:[jt]sx?|html|css|vue|py)\b)"
    rf"({_WORD}(?:(?:{_SPACE}{_WORD}){{1,2}}(?=\\(?![nt\"]))"
    rf"|(?:{_SPACE}[A-Z]\w*+){{1,2}}(?={_SLASH}|[\"']))?)"
    # With its slashes turned to dashes, nothing tells where the name ends and the project's begins.
    r"|(?:(?<![\w-])|(?<=\b[A-Za-z]-)|(?<=-mnt-[a-z])|(?<=-var)|(?<![\w-]-)(?<=-))"
    r"-(?:home|Users)-(?!dir\b)(\w[\w.-]*+)"
    r"|(?<![\w~])~([a-z_][\w.-]*+)(?=/)"
)
_HOME_HINTS = ("home", "sers", "USERS", "Settings", "~")

_SEVEN_DIGITS = re.compile(r"\d(?:[ ()./-]{0,3}\d){6}")
_PHONE = re.compile(
    r"""(?<![\w.+/-])(?<!\d[ :,])(
        \+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]\d{1,8}){3,6}
      | \+[1-9]\d{0,2}[ ]?\(\d{1,4}\)[ ]?\d(?:[ -]?\d){5,10}
      | (?:1[ .-])?[2-9]\d\d(?P<gap>[ .-])\d{3}(?P=gap)\d{4}
      | \(0?[1-9]\d{1,3}\)[ ]?\d{3,5}[ .-]\d{4}
      | 0[1-9](?P<pair>[ .])\d\d(?:(?P=pair)\d\d){3}
      | 0[1-9]\d{0,3}[ -]\d{3,4}[ -]\d{3,4} | 0[1-9]\d{1,3}[ /]\d{6,8}
      | 00[1-9]\d{0,2}(?:[ ]\d{2,8}){2,4} | 1[3-9]\d[ -]\d{4}[ -]\d{4}
    )(?![\w-]|[.:,/ ]\d)""",
    re.VERBOSE,
)
_CALLED = re.compile(
    r"\b(?:(?:call|text|ring|reach|phone|contact) (?:me|us|him|her|them)(?: back)?(?: at| on)?"
    r"|my (?:phone |mobile |cell )?number(?: is)?|whatsapp|fax|tel[eé]fono?|t[eé]l[eé]phone)"
    r"[ :]{1,3}(?!\d{4}-\d\d-\d\d)(\+?\(?\d(?:[ ().-]{0,2}\d){6,14})",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_SHARED = (*SENSITIVE, "phone number")


def mailboxes(text: str) -> Iterator[Span]:
    """Email addresses and `user@host`, but not `react@18` or `logo@2x.png`."""
    if not any(sign in text for sign in ("@", "%40", "\\u0040", "at]", "at)")):
        return
    for found in _MAILBOX.finditer(text):
        name, host = found["name"], found["host"]
        escape = len(name) == 1 and text[found.start() - 1] == "\\"
        if found[0] in _FORGES or escape or (name and not name.strip("+-.")):
            continue
        if name and _DOMAIN.search(host):
            yield *found.span(), "[email]"
        elif host.replace(".", "").isdigit() and host.count(".") == 3:
            yield *found.span(), HOST
        elif not _RELEASE.fullmatch(host) and (name or host != "localhost"):
            yield found.start() if name else found.start("host"), found.end(), HOST


def homes(text: str) -> Iterator[Span]:
    """The name in a home folder's path. The rest says what was worked on, and stays."""
    if any(hint in text for hint in _HOME_HINTS):
        for found in _HOME.finditer(text):
            yield *found.span(found.lastindex or 0), "[user]"


def phones(text: str) -> Iterator[Span]:
    """Numbers that are grouped as a phone's are, or that someone asks to be called at."""
    if _SEVEN_DIGITS.search(text):
        for found in (*_PHONE.finditer(text), *_CALLED.finditer(text)):
            if sum(map(str.isdigit, found[1])) >= 7 and not _DATE.search(found[1]):
                yield *found.span(1), "[phone]"


def numbers(text: str) -> Iterator[Span]:
    """What the measure of an agent's privacy knows too: labelled secrets, cards, ids and phones."""
    kinds = _SHARED if _SEVEN_DIGITS.search(text) else ("secret",)
    for kind, value, start in shapes_of(text, kinds):
        if not _DATE.match(value):
            yield start, start + len(value), "[phone]" if kind == "phone number" else MASK
