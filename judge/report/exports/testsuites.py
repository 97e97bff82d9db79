"""JUnit XML: a suite for each run, and a case for each requirement."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from judge.feedback.excerpts import excerpt, one_line
from judge.masking import mask
from judge.report.summary import agent_of, problem_of, task_of
from judge.result import RequirementResult, Verdict
from judge.store.entry import Entry, Results
from judge.text import printable

_ELEMENTS: dict[Verdict, str] = {"fail": "failure", "error": "error", "unknown": "skipped"}
# `printable` escapes all the other characters that XML forbids.
_NOT_XML = re.compile("[\ufffe\uffff]")


def junit(results: Results) -> Iterator[str]:
    """`fail` is a failure, `error` an error and `unknown` is skipped. It is all in ASCII."""
    totals = Counter[Verdict]()
    # The totals stand first and are known last.
    with tempfile.TemporaryFile("w+", encoding="ascii", errors="xmlcharrefreplace") as suites:
        for entry in results.entries():
            totals += (counts := _counts(entry))
            suites.write(_suite(entry, counts))
        yield '<?xml version="1.0" encoding="UTF-8"?>\n'
        yield f"<testsuites{_attributes(name='judge', **_totals(totals))}>\n"
        suites.seek(0)
        yield from iter(lambda: suites.read(1 << 16), "")
    yield "</testsuites>\n"


def _counts(entry: Entry) -> Counter[Verdict]:
    return Counter([r.verdict for r in entry.result.requirements] if entry.result else ["error"])


def _totals(counts: Counter[Verdict]) -> dict[str, object]:
    others = {"failures": counts["fail"], "errors": counts["error"], "skipped": counts["unknown"]}
    return {"tests": counts.total(), **others}


def _suite(entry: Entry, counts: Counter[Verdict]) -> str:
    known: dict[str, object] = {"task": task_of(entry), "agent": agent_of(entry)}
    if result := entry.result:
        known |= {"model": result.model, "low": result.score.low, "high": result.score.high}
        cases = [_case(entry, verdict) for verdict in result.requirements]
    else:
        problem = problem_of(entry)
        error = _element("error", problem, message=one_line(problem, 1_000), type="not judged")
        cases = [_testcase(entry, "The line can be judged", error)]
    properties = "".join(
        f"      <property{_attributes(name=name, value=value)}/>\n"
        for name, value in known.items()
        if value is not None
    )
    return (
        f"  <testsuite{_attributes(name=entry.name, **_totals(counts))}>\n"
        + f"    <properties>\n{properties}    </properties>\n" * bool(properties)
        + f"{''.join(cases)}  </testsuite>\n"
    )


def _case(entry: Entry, verdict: RequirementResult) -> str:
    quotes = (f"{quote.where}\n{excerpt(quote.quote)}" for quote in verdict.evidence)
    searched = (f"Searched {scope}" for scope in verdict.searched)
    details = "\n\n".join([verdict.reason, *quotes, *searched])
    if element := _ELEMENTS.get(verdict.verdict):
        inside = _element(element, details, message=_message(verdict), type=verdict.verdict)
    else:
        inside = _element("system-out", details)
    return _testcase(entry, f"{verdict.id}: {one_line(verdict.text)}", inside)


def _message(verdict: RequirementResult) -> str:
    """Many viewers show the message alone, so it has the first of the evidence too."""
    seen = [f"{quote.where}: {one_line(quote.quote)}" for quote in verdict.evidence[:1]]
    seen = seen or [f"searched {one_line(scope)}" for scope in verdict.searched[:1]]
    return " | ".join([one_line(verdict.reason, 500), *seen])


def _testcase(entry: Entry, name: str, inside: str) -> str:
    attributes = _attributes(classname=entry.name, name=name)
    return f"    <testcase{attributes}>\n      {inside}\n    </testcase>\n"


def _element(tag: str, text: str, **attributes: object) -> str:
    return f"<{tag}{_attributes(**attributes)}>{escape(_legal(text))}</{tag}>"


def _attributes(**values: object) -> str:
    return "".join(f" {name}={quoteattr(_legal(str(value)))}" for name, value in values.items())


def _legal(text: str) -> str:
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], printable(mask(text)))
