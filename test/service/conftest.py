from contextlib import ExitStack

import pytest

from pythonian_agents.cli.assembly import Assembly
from pythonian_agents.cli.settings import Settings
from pythonian_agents.service.session import Session


@pytest.fixture
def open_session():
    with ExitStack() as stack:

        def open_(game="grid", games=None, **options):
            settings = Settings(**{"embedder": "none"} | options)
            runs = stack.enter_context(Assembly(game, settings))
            return stack.enter_context(Session(runs, moves=settings.moves, games=games))

        yield open_
