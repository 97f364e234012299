from contextlib import ExitStack

import pytest

from test.scripted_server import ScriptedServer


@pytest.fixture
def server():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def agent_on(server):
    """Open an agent whose model is the scripted server."""
    from pythonian_agents.cli.assembly import Settings, open_agent

    with ExitStack() as stack:

        def open_(game="grid", policy="llm", **changes):
            # Each server has a name for its model, since a process keeps a model that it has opened.
            settings = {"model": f"parrot-{id(server)}", "base_url": server.url, "embedder": "none"} | changes
            return stack.enter_context(open_agent(game, Settings(policy=policy, **settings)))

        yield open_
