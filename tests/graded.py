"""Results written by hand, and what a reader of Markdown makes of text."""

import json

from markdown_it import MarkdownIt
from typer.testing import CliRunner

from judge.cli import app
from judge.evidence import Evidence
from judge.result import RequirementResult, Result, score
from judge.store import load_results
from judge.usage import Usage

_VERDICTS = {"p": "pass", "f": "fail", "u": "unknown", "e": "error"}
KEY = "sk-" + "a1" * 15
AWKWARD = (
    "@octocat #12 https://example.com ![x](y.png) [a](b) <img src=x> <!-- ]]> &amp; *b*",
    "a | b \\| c \\\\| d \\",
    "` `` ```\n```\n# heading\n~~~\n````\n| x |\n|---|\n<b>",
    "`",
    "=SUM(A1),-1;@x\t+y\r\n=z",
    "\x00\x1b[31m\x0c\x85\u2028\u202e\ufffe\uffff\ud800 é 😀 \"'",
    f"key {KEY}",
)


def graded(task, letters, agent=None, texts=None, said=None, model="rules"):
    """A result with a verdict for each letter. `said` stands in every text of its verdicts."""
    requirements = [
        RequirementResult(
            id=f"R{number}",
            text=texts[number - 1] if texts else said or f"Thing {number} works.",
            verdict=_VERDICTS[letter],
            p_pass=None if letter == "e" else 0.5,
            reason=said or f"It is a {_VERDICTS[letter]}.",
            evidence=(Evidence(source=said or "a.py", quote=said or f"{letter}()", lines=(3, 3)),),
            searched=(said,) if said else (),
            usage=Usage(),
        )
        for number, letter in enumerate(letters, 1)
    ]
    total = score(requirements)
    return Result(
        task=task, agent=agent, score=total, score_with_prerequisites=total,
        requirements=requirements, usage=Usage(), model=model, modules={}, skipped={},
    )  # fmt: skip


def unjudged(task, problem, agent=None):
    return {"format": 1, "task": task, "agent": agent, "score": None, "error": problem}


def saved(file, lines):
    """Write results as JSONL, and read them back."""
    documents = (line if isinstance(line, dict) else line.model_dump() for line in lines)
    file.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return load_results(file)


def cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def rendered(markdown):
    """The kinds of token in order, and the text that stands outside code."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    return [t.type for t in tokens], "".join(t.content for t in tokens if t.type == "text")
