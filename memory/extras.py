"""Optional dependencies, and how to get them."""

from importlib import import_module
from types import ModuleType


class MissingExtra(Exception):
    """A feature needs an extra that isn't installed."""


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"{error.name} is not installed; in Clew's folder, with its environment active, "
            f'run: pip install ".[{extra}]"'
        ) from error
