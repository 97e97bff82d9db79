"""What a suite would still take, found without calling a model or changing the store."""

from judge.suite.estimate.forecast import Forecast, forecast

__all__ = ["Forecast", "forecast"]
