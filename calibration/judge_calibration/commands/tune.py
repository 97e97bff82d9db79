"""`judge tune`."""


def tune() -> None:
    """Fit a profile to people's labels."""
    raise NotImplementedError
