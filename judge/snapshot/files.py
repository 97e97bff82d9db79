"""Keep the quoted lines of a file, with what it takes to tell code from comments in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from judge.document import Document
from judge.evidence import Evidence
from judge.graph import Comment, Graph, SourceFile, Symbol
from judge.masking import MASK, mask
from judge.snapshot.contents import Excerpt
from judge.snapshot.surroundings import CUT, LINE_CHARS

T = TypeVar("T", str, str | None)
Span = tuple[int, int]
Pieces = list[tuple[int, str]]
"""What is kept of a long line, each part with the column at which it stood."""

# What `check` reads beyond a quote: the lines beside it, a short file whole, a document's start.
_MARGIN = 8
_SHORT_LINES, _SHORT_CHARS = 300, 40_000
_START = 60
_MOST_PARSED_LINES = 5_000


def excerpt_of(
    document: Document, source: SourceFile | None, quotes: Sequence[Evidence]
) -> Excerpt:
    """The file as far as `quotes`, which all have lines, and the rules about files need it."""
    spans = joined(_wanted(document, source, quotes))
    raw = {first: list(document.lines[first - 1 : last]) for first, last in spans}
    lines = {n: line for first, run in raw.items() for n, line in enumerate(run, first)}
    long = {n: _pieces(line, n, quotes) for n, line in lines.items() if len(line) > LINE_CHARS}
    cut = {n: pieces for n, pieces in long.items() if pieces != [(0, lines[n])]}
    return Excerpt(
        kind=document.kind,
        summary=kept(document.summary),
        language=document.language,
        defect=kept(document.defect),
        complete=document.complete,
        total=len(document.lines) if spans else None,
        stretches={first: _text(first, run, cut) for first, run in raw.items() if run},
        cut=tuple(cut),
        sections=tuple(
            replace(s, place=kept(s.place))
            for n, s in enumerate(document.sections)
            if n == 0 or _meets((s.first, s.last), spans)
        ),
        source=source and _within(source, spans, lines, cut),
    )


def outline_of(graph: Graph) -> dict[str, SourceFile]:
    """What the rest of the graph means for any lines: which names that they call are stubs."""
    stubs = {s.name for file in graph.files.values() for s in file.symbols if s.stub}
    return {
        kept(path): SourceFile(
            path=kept(path),
            language=file.language,
            symbols=tuple(_masked(s) for s in file.symbols if s.name in stubs),
            test=file.test,
            reach=file.reach,
        )
        for path, file in graph.files.items()
    }


def kept(text: T) -> T:
    """Text as a snapshot holds it: masked, and without what JSON cannot encode."""
    return text and mask(text).encode(errors="replace").decode()


def joined(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that touch made one."""
    merged: list[Span] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], last)
        else:
            merged.append((first, last))
    return merged


def _wanted(
    document: Document, source: SourceFile | None, quotes: Sequence[Evidence]
) -> Iterator[Span]:
    for first, last in (item.lines for item in quotes if item.lines):
        yield max(1, first - _MARGIN), last + _MARGIN
    if document.kind == "prose":
        yield 1, _START
    if source and source.syntax_error:
        yield 1, _MOST_PARSED_LINES
    is_short = quotes and len(document.lines) <= _SHORT_LINES
    if is_short and sum(map(len, document.lines)) <= _SHORT_CHARS:
        yield 1, _SHORT_LINES


def _meets(span: Span, spans: Sequence[Span]) -> bool:
    return any(first <= span[1] and span[0] <= last for first, last in spans)


def _pieces(line: str, number: int, quotes: Sequence[Evidence]) -> Pieces:
    on_it = (q for q in quotes if q.lines and q.lines[0] <= number <= q.lines[1])
    parts = {q.quote.split("\n")[number - q.lines[0]] for q in on_it if q.lines}
    widest = (part for part in parts if not any(part in more for more in parts - {part}))
    pieces = sorted((max(0, line.find(part.partition(MASK)[0])), part) for part in widest)
    return pieces or [(0, mask(line[: 5 * LINE_CHARS])[:LINE_CHARS])]


def _text(first: int, run: Sequence[str], cut: dict[int, Pieces]) -> str:
    rows = enumerate(run, first)
    return kept("\n".join("".join(p + CUT for _, p in cut[n]) if n in cut else x for n, x in rows))


def _within(
    source: SourceFile, spans: Sequence[Span], lines: dict[int, str], cut: dict[int, Pieces]
) -> SourceFile:
    def moved(number: int, column: int) -> tuple[int, int]:
        """Masking and cutting change a line's length, and so where its comments stand."""
        if number in cut:
            return number, sum(len((p + CUT)[: max(0, column - at)]) for at, p in cut[number])
        before = lines.get(number, "")[:column]
        return number, column if not before.strip() else len(mask(before))

    symbols = (s for s in source.symbols if _meets(s.lines, spans))
    imports = (i for i in source.imports if spans)
    comments = (c for c in source.comments if _meets((c.start[0], c.end[0]), spans))
    changes = {
        "symbols": tuple(map(_masked, symbols)),
        "imports": tuple(i.model_copy(update={"module": kept(i.module)}) for i in imports),
        "comments": tuple(
            Comment(start=moved(*c.start), end=moved(*c.end), code=c.code) for c in comments
        ),
        "uses": source.uses if spans else (),
    }
    return source.model_copy(update=changes)


def _masked(symbol: Symbol) -> Symbol:
    return symbol.model_copy(update={"stub": kept(symbol.stub)}) if symbol.stub else symbol
