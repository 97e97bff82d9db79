"""`judge ablate`."""


def ablate() -> None:
    """Compare configurations of the judge on a labelled set."""
    raise NotImplementedError
