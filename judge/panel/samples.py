"""Several readings by one model, each a request of its own that is the same in every run."""

from dataclasses import dataclass

from judge.models.chat import Body, ChatModel, KeepsReplies, Reply


@dataclass(frozen=True)
class Sample:
    """A model's reading number 2, 3 and so on. Number 1 is its ordinary request."""

    model: ChatModel
    number: int

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def identity(self) -> str:
        return f"{self.model.identity}, sample {self.number}"

    def complete(self, body: Body) -> Reply:
        return self.model.complete(self.varied(body))

    def varied(self, body: Body) -> Body:
        """The request as it is sent."""
        # A server may refuse or ignore both parameters, so the text differs too. It differs at
        # the end, which leaves the rest to the provider's cache.
        note = f"\n\nThis is independent reading number {self.number}."
        *before, last = body["messages"]
        added = note if isinstance(last["content"], str) else [{"type": "text", "text": note}]
        messages = [*before, {**last, "content": last["content"] + added}]
        # Reasoning models take no other temperature than 1.
        return {**body, "messages": messages, "temperature": 1, "seed": self.number}


class _KeptSample(Sample):
    def review(self, body: Body, reply: Reply, *, usable: bool) -> None:
        assert isinstance(self.model, KeepsReplies)
        self.model.review(self.varied(body), reply, usable=usable)


def samples_of(model: ChatModel, count: int) -> list[ChatModel]:
    """The model itself, and then its further readings."""
    kind = _KeptSample if isinstance(model, KeepsReplies) else Sample
    return [model, *(kind(model, number) for number in range(2, count + 1))]
