"""`judge label`."""


def label() -> None:
    """Give your own verdicts, on a page in your browser."""
    raise NotImplementedError
