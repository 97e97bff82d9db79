"""Every text of a conversation passes through here on its way to the store."""

import re

from judge.arena.conversation import Turn
from judge.arena.ingest.facts import Facts, time_of
from judge.arena.privacy import mask_and_cut
from judge.arena.privacy.pseudonyms import Key
from judge.arena.signal import SAID, Signal
from judge.spreadsheet import number
from judge.trajectory import Step, ToolCall, Trajectory

_NAME = 120
_SAID = {"user": 4_000, "agent": 1_500}
_CALL = 250
_QUOTE = 500
# A long line of output is quoted up to a space, which may be one inside a phone number.
_LONG_LINE = 150
_LAST_DIGITS = re.compile(r"(?<![\w.:])[+(]?\d[\d ()-]{0,20}$")


class Veil:
    """Masks, and puts the pseudonym of one user in place of their id."""

    def __init__(self, key: Key, *ids: str) -> None:
        self._key, self._renamed = key, key.renamer(*ids)
        self._may_be_a_word = any(id.isalpha() for id in ids)

    def text(self, text: str, letters: int = _QUOTE) -> str:
        """Masked, and then cut."""
        return mask_and_cut(self._renamed(text), letters)

    def name(self, name: str) -> str:
        """An id, a model or a category. Two that are masked alike still differ."""
        shown = self.text(name, _NAME)
        return shown if shown == name else f"{shown}~{self._key.seal('name', name).hex()[:6]}"

    def facts(self, facts: Facts) -> Facts:
        """The same, fit to store."""
        hidden = {"user": self._key.pseudonym, "model": self.name, "category": self.name}
        return {name: hidden.get(name, self._value)(value) for name, value in facts.items()}

    def run(self, run: Trajectory) -> Trajectory:
        """Without the user's id, so that no model is sent it and no quote ends in half of it."""
        return run.model_copy(update={"steps": tuple(map(self._step, run.steps)), "user": None})

    def signal(self, signal: Signal) -> Signal:
        """The same, with its quote masked."""
        quote = self.text(signal.quote)
        if signal.kind not in SAID and len(signal.quote) > _LONG_LINE:
            quote = _LAST_DIGITS.sub("…", quote)
        return signal.model_copy(update={"quote": quote})

    def turns(self, run: Trajectory) -> tuple[Turn, ...]:
        """The main agent's conversation, in short."""
        turns = []
        for step in (step for step in run.steps if not step.depth):
            if step.text and step.role in ("user", "agent"):
                text = self.text(step.text, _SAID[step.role])
                turns.append(Turn(step=step.index, role=step.role, text=text))
            turns += [Turn(step=step.index, role="tool", text=self._call(c)) for c in step.calls]
        return tuple(turns)

    def _value(self, text: str) -> str:
        """A time or a probability that can be read has nothing to hide."""
        return text if time_of(text) or number(text) is not None else self.text(text, _NAME)

    def _step(self, step: Step) -> Step:
        # A user called "test" must not hide that tests ran. Calls are renamed once they are read.
        calls = step.calls if self._may_be_a_word else tuple(map(self._result, step.calls))
        return step.model_copy(update={"text": self._renamed(step.text), "calls": calls})

    def _result(self, call: ToolCall) -> ToolCall:
        return call.model_copy(update={"result": call.result and self._renamed(call.result)})

    def _call(self, call: ToolCall) -> str:
        outcome = "refused" if call.refused else "failed" if call.failed else ""
        result = ": ".join(filter(None, (outcome, self.text(call.result or "", _CALL))))
        return "\n→ ".join(filter(None, (self.text(call.invocation, _CALL), result)))
