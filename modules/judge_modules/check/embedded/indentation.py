"""Settle by rule a claim that code is indented with tabs, or with spaces."""

import re
from collections import Counter

from judge.case import Claim, Ruling
from judge.context import Context
from judge.corpus import corpus
from judge.quoting import quote_lines

_INDENTED = re.compile(
    # A page, too, "uses tabs".
    r"(?=the code|.*(?:indent|spaces))"
    r"the (?:work|code) (?:uses|must use|indents with|is indented with) (tabs|spaces)"
    r"(?: for indent(?:ation|ing))?(?:,? not (?:tabs|spaces))?\W?",
    re.IGNORECASE,
)
# One space aligns a comment, and indents nothing.
_STARTS = {"tabs": "\t", "spaces": "  "}
_HAVE_NO_CHOICE = ("makefile", "make", "yaml")
_SURE = 0.95
_STRAY = 0.1


def rule_on_indentation(claim: Claim, context: Context) -> Ruling | None:
    """A ruling by the share of indented lines of code; None for any other claim, or a mix."""
    if (asked := _INDENTED.fullmatch(claim.text)) is None or not corpus(context).complete:
        return None
    lines = [
        (line.startswith(_STARTS[asked[1].lower()]), document.path, number)
        for document in corpus(context).documents
        if document.kind == "code" and (document.language or "").lower() not in _HAVE_NO_CHOICE
        for number, line in enumerate(document.lines, 1)
        if line.strip() and line.startswith(tuple(_STARTS.values()))
    ]
    right = sum(as_asked for as_asked, _, _ in lines)
    holds = right >= (1 - _STRAY) * len(lines)
    by_file = Counter[str]()
    for as_asked, path, _ in lines:
        by_file[path] += 1 if as_asked else -1
    # One file that is indented the other way may be the very one that was to be written.
    if not lines or (min(by_file.values()) < 0 if holds else right > len(lines) / 2):
        return None
    path, number = next((path, n) for as_asked, path, n in lines if as_asked == holds)
    return Ruling(
        claim=claim,
        verdict="pass" if holds else "fail",
        p_pass=_SURE if holds else 1 - _SURE,
        reason=f"Of {len(lines):,} indented lines of code, {right:,} use {asked[1].lower()}.",
        evidence=(quote_lines(context.workspace, path, number, number),),
    )
