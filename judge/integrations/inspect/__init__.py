"""A scorer for Inspect, which loads this whenever it looks for extensions."""

from judge.integrations.extras import require

require("inspect_ai", "inspect")

from judge.integrations.inspect.scorer import judge_scorer  # noqa: E402

__all__ = ["judge_scorer"]
