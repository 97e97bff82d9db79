"""Say which extra to install, in place of a traceback."""

from importlib.util import find_spec

from judge.errors import InputError


class MissingExtra(InputError, ImportError):
    """An integration's package is not installed."""


def require(package: str, extra: str) -> None:
    """Raise `MissingExtra` unless the package can be imported."""
    if find_spec(package) is None:
        raise MissingExtra(
            f"this needs the `{extra}` extra: in the judge's clone, run pip install '.[{extra}]'"
        )
