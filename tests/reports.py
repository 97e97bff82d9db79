"""Invented results, for the tests of `judge report`."""

from dataclasses import dataclass, field

from judge.result import RequirementResult, Result, score
from judge.saved import RESULT, as_saved
from judge.store.entry import Entry
from judge.usage import Usage

_LETTERS = {"p": "pass", "f": "fail", "u": "unknown", "e": "error"}


def verdict(id="R1", verdict="pass", **fields):
    p_pass = {"pass": 0.9, "fail": 0.1, "unknown": 0.5, "error": None}[verdict]
    usual = {"text": f"It does {id}.", "reason": "Because.", "p_pass": p_pass, "usage": Usage()}
    return RequirementResult(id=id, verdict=verdict, **usual | fields)


def entry(task, agent, verdicts, name=None, **fields):
    """`verdicts` are records, or letters such as "ppf"."""
    if isinstance(verdicts, str):
        verdicts = [verdict(f"R{n}", _LETTERS[letter]) for n, letter in enumerate(verdicts, 1)]
    scores = dict.fromkeys(("score", "score_with_prerequisites"), score(verdicts))
    usual = {"usage": Usage(), "model": "rules", "modules": {}, "skipped": {}}
    result = Result(task=task, agent=agent, requirements=verdicts, **scores, **usual | fields)
    return Entry(name=name or f"{task}-{agent}", task=task, agent=agent, result=result)


def saved(folder, *entries):
    for one in entries:
        (folder / one.name).mkdir(parents=True)
        (folder / one.name / RESULT).write_text(as_saved(one.result))
    return folder


@dataclass
class Held:
    """Results in memory. Every verdict has the same dossier."""

    held: list
    behind: object = None
    pictures: dict = field(default_factory=dict)

    def entries(self):
        return iter(self.held)

    def dossier(self, entry, requirement):
        return self.behind

    def picture(self, entry, name):
        return self.pictures.get(name)
