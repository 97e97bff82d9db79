"""`judge probe`."""


def probe() -> None:
    """See whether verdicts change when nothing that matters does."""
    raise NotImplementedError
