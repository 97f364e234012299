"""Optional dependencies, and how to get them."""

import shlex
import sys
from importlib import import_module
from types import ModuleType


class MissingExtra(Exception):
    """A feature needs an extra that isn't installed."""


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        # This interpreter has Clew already, so pip adds the extra to it and looks for no other "clew".
        line = f'{shlex.quote(sys.executable)} -m pip install "clew[{extra}]"'
        raise MissingExtra(f"{error.name} is not installed; run: {line}") from error
