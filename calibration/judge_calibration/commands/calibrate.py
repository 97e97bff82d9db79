"""`judge calibrate`."""


def calibrate() -> None:
    """Measure a judge against people."""
    raise NotImplementedError
