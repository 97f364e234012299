"""A model behind the KQML vocabulary."""

import pytest

from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import read, write
from pythonian_agents.service.session import Session
from test.scripted_server import choice, refusal
from test.service.talk import ask, do


@pytest.fixture
def session(server):
    settings = Settings(policy="llm", model=f"parrot-{id(server)}", base_url=server.url, embedder="none")
    with Assembly("grid", settings) as runs, Session(runs, moves=settings.moves, games=None) as session:
        yield session


def test_the_models_plan_emotion_and_facts_can_be_asked_for(server, session):
    fact = [session.agent.memory.location, "smells of", "exit"]
    server.script = lambda _: choice("look", goal='Win (and "soon")') | {"facts": [fact]}
    do(session, "(gameStep)")
    steps = '(TheList (GameSubgoalFn "look" "it is next"))'
    assert ask(session.queries, "(gamePlan ?g ?s)") == [rf'(gamePlan "Win (and \"soon\")" {steps})']
    assert ask(session.queries, "(gameEmotion ?what ?why)") == ['(gameEmotion "hopeful" "all goes well")']
    assert len(ask(session.queries, "(gameSmellsOf ?room Game-Exit)")) == 1


def test_while_the_model_thinks_queries_are_answered_and_a_stop_works(server, session):
    server.script = lambda _: server.closing.wait()
    run = session.perform([read("(gameRun)")])
    server.asked.wait()
    assert len(ask(session.queries, "(gameLocation ?room)")) == 1
    assert do(session, "(gameStop)").startswith("(gameStatus 0 ")
    assert write(run.result()).startswith("(gameStatus 0 ")
    assert do(session, '(gameStep "look")').startswith("(gameEpisode 1 ")


def test_an_unknown_model_gets_an_error_and_the_game_goes_on(server, session):
    server.script = lambda _: refusal(404, "No such model")
    with pytest.raises(RequestError, match="has no model parrot"):
        do(session, "(gameRun)")
    assert do(session, '(gameStep "look")').startswith("(gameEpisode 1 ")
