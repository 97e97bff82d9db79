"""The options that describe a judge, written once for every command that takes them all."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from judge.cli import options

Keywords = dict[str, Any]
"""Arguments for `Judge`, as plain data that can be pickled."""


def _keywords(
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    panel: options.Panel = None,
    samples: options.Samples = 1,
    cascade: options.Cascade = None,
    margin: options.Margin = None,
    module: options.Modules = None,
    profile: options.Profile = None,
    execute: options.Execute = False,
    no_sandbox: options.NoSandbox = False,
    limit: options.Limit = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    max_steps: options.MaxSteps = 12,
    max_tokens: options.MaxTokens = 28_000,
    concurrency: options.Concurrency = 8,
    rpm: options.Rpm = None,
    tpm: options.Tpm = None,
    price: options.Price = None,
    max_cost: options.MaxCost = None,
    max_total_tokens: options.MaxTotalTokens = None,
) -> Keywords:
    from judge.case import Budget

    return {
        "model": model,
        "base_url": base_url,
        "panel": tuple(panel or ()),
        "samples": samples,
        "cascade": cascade,
        "margin": margin,
        "modules": options.module_choices(module),
        "profile": profile,
        "batch": batch,
        "wait": wait,
        "cache": not no_cache,
        "budget": Budget(steps=max_steps, tokens=max_tokens),
        "concurrency": concurrency,
        "execute": execute,
        "sandbox": not no_sandbox,
        "limits": options.limit_choices(limit),
        "allowance": options.allowance_choices(
            price, rpm=rpm, tpm=tpm, max_cost=max_cost, max_total_tokens=max_total_tokens
        ),
    }


def with_judge_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all of these options, which reach it as the `Keywords` in `judging`."""
    return _with_options(command, ())


def with_deciding_options(command: Callable[..., None]) -> Callable[..., None]:
    """The same, less those about gathering evidence and running the work."""
    return _with_options(command, ("execute", "no_sandbox", "limit", "max_steps", "max_tokens"))


def _with_options(command: Callable[..., None], less: tuple[str, ...]) -> Callable[..., None]:
    shared = {n: p for n, p in inspect.signature(_keywords).parameters.items() if n not in less}
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "judging"]

    @wraps(command)
    def taking_them(*first: Any, **given: Any) -> None:
        judging = _keywords(**{name: given.pop(name) for name in shared if name in given})
        command(*first, **given, judging=judging)

    parameters = [*own, *shared.values()]
    vars(taking_them)["__signature__"] = inspect.Signature(parameters)
    taking_them.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return taking_them
