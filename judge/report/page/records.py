"""Entries as the plain records that the page's script draws."""

from collections.abc import Iterator

from judge.case import Ruling
from judge.report.page.quotes import Quotes
from judge.report.standings import UNNAMED, cost, placeless
from judge.report.summary import agent_of, problem_of, task_of
from judge.result import RequirementResult, Result, StepTaken
from judge.store.entry import Dossier, Entry, Results
from judge.text import counted
from judge.usage import Usage

Fields = dict[str, object]
_MOST_SKIPPED = 20


def run_record(entry: Entry, results: Results, quotes: Quotes) -> Fields:
    """One line of a suite, judged or not."""
    names: Fields = {
        "name": entry.name,
        "agent": agent_of(entry) or UNNAMED,
        "task": task_of(entry) or UNNAMED,
    }
    if (result := entry.result) is None:
        return names | {"problem": placeless(problem_of(entry))}
    return names | {
        "low": result.score.low,
        "high": result.score.high,
        "judge": list(_judge(result)),
        "addressed": [quotes.record(entry, item) for item in result.addressed_to_judge],
        "faults": [
            {"title": f"{f.kind.replace('_', ' ')}: {f.detail}"} | quotes.record(entry, f.evidence)
            for f in result.faults
        ],
        "skipped": _skipped(result),
        "verdicts": [
            _verdict(entry, verdict, results.dossier(entry, verdict.id), quotes)
            for verdict in result.requirements
        ],
    }


def _verdict(
    entry: Entry, verdict: RequirementResult, dossier: Dossier | None, quotes: Quotes
) -> Fields:
    cited = [*verdict.evidence, *(item for ruling in verdict.claims for item in ruling.evidence)]
    snapshot, passed = dossier.snapshot if dossier else None, verdict.verdict == "pass"
    return {
        "id": verdict.id,
        "text": verdict.text,
        "verdict": verdict.verdict,
        "p": _rounded(verdict.p_pass),
        "reason": _reason(verdict.verdict, verdict.reason),
        "category": verdict.category,
        "weight": verdict.weight,
        "needs": verdict.needs,
        "sources": [{"title": s.where or "A user", "lines": [s.quote]} for s in verdict.sources],
        "wrongStep": verdict.first_wrong_step,
        "disagreed": verdict.disagreed or None,
        "quotes": [quotes.record(entry, item, snapshot, passed) for item in dict.fromkeys(cited)],
        "claims": list(map(_claim, verdict.claims)),
        "searched": verdict.searched,
        "steps": list(map(_step, verdict.steps)),
        "usage": _usage(verdict.usage),
        "hashes": dossier and [(name, h[:16]) for name, h in dossier.provenance.hashes.items()],
    }


def _claim(ruling: Ruling) -> Fields:
    return {
        "text": ruling.claim.text,
        "verdict": ruling.verdict,
        "p": _rounded(ruling.p_pass),
        "reason": ruling.reason,
        "by": placeless(ruling.decided_by or ruling.by),
        "cites": [item.where for item in ruling.evidence],
        "votes": [
            {
                "model": placeless(vote.model),
                "verdict": vote.verdict,
                "p": _rounded(vote.p_pass),
                "reason": _reason(vote.verdict, vote.reason),
            }
            for vote in ruling.votes
        ],
    }


def _step(step: StepTaken) -> tuple[str, str]:
    said = [
        step.searched,
        step.found and f"found {counted(step.found, 'quote')}",
        not step.complete and "incomplete",
        step.failure and f"broke: {placeless(step.failure)}",
    ]
    nothing = "weighed the evidence" if step.slot == "check" else "found no quote"
    return step.slot, "; ".join(str(part) for part in said if part) or nothing


def _judge(result: Result) -> Iterator[tuple[str, str]]:
    yield "model", placeless(result.model)
    yield "modules", placeless(", ".join(f"{s}={name}" for s, name in result.modules.items()))
    if result.profile:
        yield "profile", result.profile + " (tuned on this task's labels)" * result.tuned_on_task


def _skipped(result: Result) -> list[str]:
    paths = [f"{path} {placeless(why)}" for path, why in result.skipped.items()]
    more = len(paths) - _MOST_SKIPPED
    return paths[:_MOST_SKIPPED] + ([f"and {more:,} more"] if more > 0 else [])


def _usage(usage: Usage) -> str:
    said = [counted(usage.calls, "model call")]
    if usage.input_tokens or usage.output_tokens:
        said.append(f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out")
    if usage.cached_calls:
        said.append(f"{usage.cached_calls:,} from the cache")
    if usage.cost is not None:
        said.append(f"cost {cost(usage)}")
    return ", ".join(said)


def _reason(verdict: str, reason: str) -> str:
    """What broke may name the judge's own folders. A path in any other reason is the work's."""
    return placeless(reason) if verdict == "error" else reason


def _rounded(p_pass: float | None) -> float | None:
    return None if p_pass is None else round(p_pass, 2)
