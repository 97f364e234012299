import pytest

from pythonian_agents.kqml import CompanionAgent
from test.kqml.peer import Peer


@pytest.fixture
def peer():
    with Peer() as peer:
        yield peer


@pytest.fixture
def start(peer):
    """Start an agent named A against the peer."""
    agents = []

    def start(kind=CompanionAgent, **options):
        agents.append(kind(**{"name": "A", "port": peer.port, "listener_port": 0, **options}).start())
        peer.await_registration()
        return agents[-1]

    yield start
    for agent in agents:
        agent.stop()


@pytest.fixture
def agent(start):
    agent = start()
    agent.add_ask(lambda value: [value], "echo")
    return agent
