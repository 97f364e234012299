"""The errors whose text is one line meant for the user."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from envs.interface import GameError
from envs.user_code import UserCodeError, blaming_users
from memory.embedder import EmbedderError
from memory.extras import MissingExtra
from memory.store import StoreError
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.language.model import ModelError
from pythonian_agents.policies.policy import PolicyError

EXPECTED_ERRORS = (EmbedderError, GameError, MissingExtra, ModelError, PolicyError, RequestError, StoreError)


@contextmanager
def as_request_error() -> Iterator[None]:
    try:
        with blaming_users():
            yield
    except EXPECTED_ERRORS as error:
        print_user_traceback(error)
        raise RequestError(str(error)) from error


def print_user_traceback(error: Exception) -> None:
    """A caller gets one line, and the author of the code that raised gets the rest."""
    if isinstance(error, UserCodeError):
        print(error.trace, end="", file=sys.stderr, flush=True)
