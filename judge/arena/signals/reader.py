"""Read all the signals of a run."""

from judge.arena.signal import Signal
from judge.arena.signals.tools import tool_signals
from judge.folders import Location
from judge.models.chat import ChatModel
from judge.trajectory import Trajectory


class SignalReader:
    """Reads signals from the results of tools."""

    def __init__(
        self,
        model: str | ChatModel | None = None,
        base_url: str | None = None,
        batch: Location | None = None,
        wait: bool = False,
        cache: Location | bool = True,
    ) -> None:
        self.model = model

    def read(self, run: Trajectory) -> tuple[Signal, ...]:
        """The signals of one run, in the order of its steps."""
        return tool_signals(run)
