"""The calls, tokens, money and time that a suite still needs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from judge.estimate import Estimate
from judge.evidence import CHARS_PER_TOKEN
from judge.masking import mask
from judge.models.pacing.allowance import Allowance
from judge.models.pacing.quota import MINUTE
from judge.models.tokens import REPLY_TOKENS
from judge.notices import each_warning_once
from judge.record import Record
from judge.store.preview import Preview
from judge.suite.estimate.rehearsal import Rehearsal, Trial
from judge.suite.estimate.sampling import Measure, Stratum, largest, total
from judge.suite.run import open_suite
from judge.suite.settings import Item, Settings

SAMPLE = 100
REPLY_SECONDS = 5.0


class Forecast(Record):
    """What is still to be judged. An interval allows for sampling, and not for the assumptions."""

    format: Literal[1] = 1
    dry_run: Literal[True] = True
    lines: int
    sampled: int
    problems: tuple[str, ...]
    """What is wrong with the lines that cannot be judged."""
    verdicts: Estimate
    calls: Estimate
    input_tokens: Estimate
    output_tokens: Estimate
    cost: Estimate | None
    """None where no price was given."""
    seconds: Estimate
    limited_by: str
    """What sets the time."""
    over_cap: bool
    assumptions: tuple[str, ...]


def forecast(settings: Settings, sample: int = SAMPLE) -> Forecast:
    """Rehearse up to `sample` unfinished lines, and as many finished ones. Raises `InputError`."""
    items = open_suite(settings, Preview).items
    with each_warning_once("the `run` or `steps`"), closing(Preview(settings.out)) as store:
        rehearsal = Rehearsal(settings, store)
        # The few lines that an interrupted suite has left would be lost among the finished ones.
        kinds: dict[bool, list[Item]] = {False: [], True: []}
        for item in (item for item in items if not item.line.problem):
            kinds[rehearsal.has_finished(item)].append(item)
        strata = [Stratum.of(kind, sample, rehearsal.rehearse) for kind in kinds.values()]
    allowance = rehearsal.judge.preparation.pacer.allowance
    times = _times(strata, allowance, rehearsal.judge.concurrency)
    cost = total(strata, partial(_cost, allowance)) if allowance.prices else None
    tokens = total(strata, lambda trial: sum(sent + REPLY_TOKENS for _, sent in trial.requests))
    caps = ((cost, allowance.max_cost), (tokens, allowance.max_total_tokens))
    faults = (trial.problem for stratum in strata for trial in stratum.trials)
    return Forecast(
        lines=len(items),
        sampled=sum(len(stratum.trials) for stratum in strata),
        problems=tuple(map(mask, filter(None, (*(i.line.problem for i in items), *faults)))),
        verdicts=total(strata, lambda trial: trial.verdicts),
        calls=total(strata, lambda trial: len(trial.requests)),
        input_tokens=total(strata, lambda trial: sum(sent for _, sent in trial.requests)),
        output_tokens=total(strata, lambda trial: len(trial.requests) * REPLY_TOKENS),
        cost=cost,
        seconds=largest(*times.values()),
        limited_by=max(times, key=lambda cause: times[cause].value or 0),
        over_cap=any(used and cap is not None and (used.value or 0) > cap for used, cap in caps),
        assumptions=tuple(_assumptions(settings, bool(tokens.high))),
    )


def _cost(allowance: Allowance, trial: Trial) -> float:
    return sum(allowance.cost(model, sent, REPLY_TOKENS) or 0 for model, sent in trial.requests)


def _times(strata: Sequence[Stratum], allowance: Allowance, width: int) -> dict[str, Estimate]:
    """How long each thing alone would take. They overlap, so the longest counts."""
    measures: dict[str, Measure] = {
        "gathering evidence": lambda trial: trial.seconds,
        f"--concurrency {width}": lambda trial: len(trial.requests) * REPLY_SECONDS / width,
    }
    for model in sorted({name for s in strata for t in s.trials for name, _ in t.requests}):
        if allowance.rpm:
            measures[f"--rpm for {model}"] = partial(_by_requests, model, allowance.rpm)
        if allowance.tpm:
            measures[f"--tpm for {model}"] = partial(_by_tokens, model, allowance.tpm)
    return {cause: total(strata, measure) for cause, measure in measures.items()}


def _by_requests(model: str, rpm: float, trial: Trial) -> float:
    return sum(MINUTE / rpm for name, _ in trial.requests if name == model)


def _by_tokens(model: str, tpm: float, trial: Trial) -> float:
    shares = ((sent + REPLY_TOKENS) / tpm for name, sent in trial.requests if name == model)
    return sum(MINUTE * min(1, share) for share in shares)


def _assumptions(settings: Settings, calls: bool) -> Iterator[str]:
    if calls:
        yield f"The prompts are the real first ones, at {CHARS_PER_TOKEN} characters a token."
        yield (
            f"A reply takes {REPLY_TOKENS} tokens and {REPLY_SECONDS:g} s. "
            "A model that reasons may take ten times as much."
        )
        yield "There is no follow-up. A model that asks for more evidence adds a longer call."
    if calls and settings.keywords.get("cascade"):
        yield "A remote cheap judge doubts every claim, so the strong one hears them all."
    if settings.keywords.get("execute"):
        yield "The work was not run, so the time and the calls of --execute are left out."
