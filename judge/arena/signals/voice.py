"""Tell a user's own words from what a harness injected and what the user quoted or pasted."""

import re
from collections.abc import Iterator

_TAG = re.compile(r"<(/?)([a-z]++(?:[-_ ][a-z]++){0,4}?)(?: [\w-]++=[^<>\n]{0,200}+)?>", re.I)
_HARNESS_TAG = re.compile(r"[-_]|system|reminder|context|summary|instructions|environment|hook")
_WRAPS_THE_USER = re.compile(r"user[-_](?:query|message|input|request|prompt|feedback)$")
_SENDER = (
    r"system|auto\w*|harness|hooks?|reminder|context|scheduler|orchestrator|runner|watchdog|monitor"
    r"|heartbeat|tool|observation|environment|framework|supervisor|notice|notification|bot|session"
    r"|scheduled"
)
_ANNOUNCED = re.compile(
    rf"""[\s*#=-]*+(?:
        [\[(][^\])\n]{{0,40}}\b(?:{_SENDER}|interrupted|compact\w*|truncated|summary)\b
      | (?:{_SENDER})(?:[ -](?:message|note|notice|reminder|summary|results?|output|check|nudge
            |continue|feedback|warning|update|response|prompt|resumed|restored)){{0,2}}\**:
      | [\w:-]{{0,30}}[ ]?hook[ ](?:feedback|output|error|success|blocking|returned|additional)
      | (?:here[ ]is[ ]a[ ])?summary[ ]of[ ](?:the[ ])?(?:previous|prior|earlier|conversation)
      | (?:previous[ ])?conversation[ ]summary | caveat:[ ]the[ ]messages | \#?[ ]?AGENTS\.md[ ]ins
      | this[ ](?:session|conversation)[ ](?:is[ ]being|was|has[ ]been)[ ]
            (?:continued|compact|summar|resumed|restored|truncated)
      | please[ ]continue[ ](?:working[ ]on[ ]the[ ]task[ ])?on[ ]whatever
      | your[ ](?:previous|last)[ ](?:response|output|message|reply)[ ]
            (?:did[ ]not[ ](?:include|contain)[ ]a[ ](?:valid[ ])?(?:tool|function)|exceeded
            |was[ ](?:cut[ ]off|truncated)[ ](?:due|because))
      | \[error\][ ]you[ ]did[ ]not[ ]use | you[ ](?:have|did)[ ]not[ ](?:call|use)e?d?[ ]a[ ]tool
      | the[ ]conversation[ ](?:so[ ]far|history)
      | the[ ]user[ ](?:doesn't[ ]want[ ]to[ ]proceed|rejected[ ]th|has[ ]not[ ]re(?:spond|plied))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_CONTROL_WORD = re.compile(r"###[A-Z_-]{1,30}###")
_AUTOMATED = re.compile(
    r"\bthis (?:is an automat\w+ (?:message|reminder|notice)"
    r"|message (?:was|is) (?:\w+ )?automatically)",
    re.IGNORECASE,
)
_ERROR = re.compile(
    r"""Traceback[ ]\(most | \b\w{0,40}(?:Error|Exception)(?::|[ ]\[|[ ]in[ ]thread|$)
      | (?i:\b(?:error|fatal|panic|failure|exception|failed)(?:\[\w{1,9}\]|[ ][A-Z]{0,4}\d{1,6})?:)
      | \b(?:FAIL(?:ED)?|ERROR|FATAL|ERR!|E(?:NOENT|ACCES|CONN[A-Z]+|ADDRINUSE|PERM)|SIGSEGV)(?!\w)
      | \b(?:BUG|Error[ ]in[ ][^:]{1,60}|Invalid[ ][\w ]{1,30}|Uncaught[ ]\w{1,40}):
      | ^[\w-]{1,30}[ ]?:[ ][Cc]annot[ ]
      | \#(?:REF!|VALUE!|N/A|NAME\?|DIV/0!|NUM!|SPILL!) | \[(?:emerg|error)\] | \bpanicked[ ]at
      | (?i::[ ](?:command[ ]not[ ]found|permission[ ]denied|no[ ]such[ ]file|syntax[ ]error)
          | segmentation[ ]fault | undefined[ ]reference | incorrect[ ]syntax | \*\*\*[ ].*error
          | ^\W*(?:http\S*[ ])?[45]\d\d[ ](?:internal|bad|not[ ]found|forbidden|unauthori|service))
    """,
    re.VERBOSE,
)
_FRAME = re.compile(r"\s*+(?:File \"|at \S+ ?\(|[$>|│^]|-->)|\s{4}|\t")
_QUOTED = re.compile(r'"[^"\n]{1,400}"|“[^”\n]{1,400}”|«[^»\n]{1,400}»|`[^`\n]{1,400}`')
_SINGLY_QUOTED = re.compile(r"(?<!\w)'\w(?:[^'\n]|(?<=\w)'(?=\w)){1,200}+'(?!\w)")
_LONGEST_LINE = 2_000


def typed(text: str) -> list[str]:
    """The parts of a message that no harness wrote, each as it stands there."""
    pieces = (piece for part in _outside_elements(text) for piece in _CONTROL_WORD.split(part))
    parts = [piece.strip() for piece in pieces if piece.strip()]
    return [p for p in parts if not _ANNOUNCED.match(p) and not _AUTOMATED.search(p[:1_000])]


def _outside_elements(text: str) -> Iterator[str]:
    start, inside = 0, None
    for tag in _TAG.finditer(text):
        closes, name = bool(tag[1]), tag[2].lower()
        if inside:
            if closes and name == inside:
                start, inside = tag.end(), None
        elif _WRAPS_THE_USER.match(name):
            yield text[start : tag.start()]
            start = tag.end()
        elif not closes and _HARNESS_TAG.search(name) and _is_element(text, tag):
            yield text[start : tag.start()]
            inside = name
    if not inside:
        yield text[start:]


def _is_element(text: str, tag: re.Match[str]) -> bool:
    """In "the <date-picker> is broken", a tag is only a name."""
    before = text[max(0, tag.start() - 2) : tag.start()].rstrip(" ")
    return before[-1:] in ("", "\n", ">") or "reminder" in tag[2]


def sorted_lines(parts: list[str]) -> tuple[list[str], list[str]]:
    """The lines of prose, and the lines of pasted errors. Code and quoted mail are neither."""
    prose, errors, fenced = [], [], False
    for whole in (line for part in parts for line in part.split("\n")):
        line = whole[:_LONGEST_LINE]
        fenced ^= line.count("```") % 2 == 1
        lead = line.partition("```")[0] if "```" in line and (fenced or line[0] != "`") else None
        if error := _ERROR.search(line if fenced else _unquoted_prose(line)):
            errors.append(line.strip())
            lead = line[: error.start()] if lead is None and not fenced else lead
            # "I ran it and got TypeError: ..." begins as prose, and "main.c:4: error: ..." not.
            lead = lead if lead and not _FRAME.match(lead) and " " in lead.strip() else ""
        if lead is not None:
            prose.append(lead)
        elif not fenced and not _FRAME.match(line):
            prose.append(line)
    return [line for line in prose if line.strip()], errors


def _unquoted_prose(line: str) -> str:
    """A message to be shown in an app is quoted in passing. A quote by itself was pasted."""
    return line if line.lstrip()[:1] in '"`' or "`" in line else unquoted(line)


def unquoted(line: str) -> str:
    """A line of the same length, with blanks inside its quotation marks."""
    for pattern in (_QUOTED, _SINGLY_QUOTED):
        line = pattern.sub(lambda found: f'"{"_" * (len(found[0]) - 2)}"', line)
    return line
