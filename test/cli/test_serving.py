"""clew serve in a process of its own, from a Companion's side."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from pythonian_agents.kqml.facilitator import Facilitator
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.terms import Symbol, read, write
from pythonian_agents.service.vocabulary import QUERIES

NAME = "GameAgent"


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(*arguments):
            companion = stack.enter_context(Facilitator())
            command = [sys.executable, "-m", "pythonian_agents", "-p", companion.port, "-l", 0, *arguments]
            process = stack.enter_context(subprocess.Popen([*map(str, command), "--embedder", "none"]))
            stack.callback(process.kill)
            companion.wait_for(NAME, timeout=120)
            return companion, process

        yield start


def test_a_context_names_a_run(serve, tmp_path):
    companion, _ = serve("grid", "--memory", tmp_path / "runs.db")
    companion.achieve(NAME, "(TheSet (gameRun 2) (gameReset))")
    status = read("(gameStatus ?step ?score ?most ?state)")

    def step_in(context):
        return companion.request(NAME, Message.of("ask-one", context=Symbol(context), content=status), 60)[1]

    assert [step_in(each) for each in ("GameRun1Mt", "GameRun2Mt", "EverythingPSC")] == [2, 0, 0]
    with pytest.raises(RequestError, match="no run GameRun3Mt"):
        step_in("GameRun3Mt")


def test_a_companion_asks_steps_and_subscribes(serve):
    companion, process = serve("cooking")
    assert companion.ask(NAME, "(gameStatus ?n ?s ?m ?state)", "ask-one")[1:3] == (0, 0)
    advertised = " ".join(str(each) for each in companion.received if each.performative == "advertise")
    assert advertised.count("(subscribe ") == sum(entry.name.startswith("game") for entry in QUERIES)
    rooms, plans = [], []
    companion.subscribe(NAME, "(gameLocation ?where)", rooms.append)
    companion.subscribe(NAME, "(gamePlan ?g ?s)", plans.append)
    assert companion.achieve(NAME, '(gameStep "inventory")')[:3] == (Symbol("gameEpisode"), 1, "inventory")
    assert companion.achieve(NAME, "(gameRun)")[-1] == Symbol("Game-Won")
    for heard, query in (rooms, "(gameLocation ?where)"), (plans, "(gamePlan ?g ?s)"):
        assert [each.performative for each in heard] == ["tell"] + ["untell", "tell"] * (len(heard) // 2)
        assert heard[-1].content == companion.ask(NAME, query, "ask-one")
    assert write(companion.ask(NAME, "(gameLocation ?R)", response="bindings")) == "(((?R . Game-Kitchen)))"
    process.send_signal(signal.SIGTERM)
    assert process.wait(30) == 0


def test_only_game_facts_are_taken_and_acknowledged(serve):
    companion, _ = serve("grid")
    companion.send(NAME, Message.of("tell", reply_with=Symbol("other"), content=read("(likes a b)")))
    assert companion.tell(NAME, "(ist-Information Mt (gameIn Game-Key Game-Box))") == Symbol(":ok")
    with pytest.raises(RequestError, match="no variable"):
        companion.tell(NAME, "(gameIn ?x Game-Box)")
    assert write(companion.ask(NAME, "(gameIn ?x ?y)")) == "((gameIn Game-Key Game-Box))"
    assert all(each.get("in-reply-to") != Symbol("other") for each in companion.received)


def test_an_export_goes_into_working_memory_before_its_count(serve):
    companion, _ = serve("grid")
    count = companion.achieve(NAME, "(gameExport Case1Mt)")
    inserts = [each for each in companion.received if each.performative == "insert"]
    queries = "(?r ?s ?o)", "(isa ?x ?k)", "(gameObjective ?t)", "(gameGoal ?f)", "(gameStatus ?n ?s ?m ?e)"
    assert [each.content for each in inserts] == [
        (Symbol("ist-Information"), Symbol("Case1Mt"), fact)
        for query in queries
        for fact in companion.ask(NAME, query)
    ]
    assert count == len(inserts)
    assert {each.get("wm-only?") for each in inserts} == {Symbol("t")}


def test_after_kill_9_the_same_command_resumes(serve, tmp_path):
    arguments = "cooking", "--memory", tmp_path / "memory.db"
    queries = "(gameTriplet ?s ?r ?o)", "(gamePlan ?g ?s)", "(gameEpisode ?n ?c ?t)"
    companion, process = serve(*arguments)
    companion.achieve(NAME, "(gameRun 4)")
    before = [companion.ask(NAME, query) for query in queries]
    process.kill()
    process.wait()
    companion, _ = serve(*arguments)
    assert [companion.ask(NAME, query) for query in queries] == before
    assert companion.achieve(NAME, "(gameRun)")[-1] == Symbol("Game-Won")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM] * 3)
def test_a_signal_just_as_it_registers_ends_it(stop):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        command = [
            sys.executable,
            "-m",
            "pythonian_agents",
            "grid",
            "-l",
            "0",
            "-p",
            str(server.getsockname()[1]),
        ]
        with subprocess.Popen(command) as process, ExitStack() as stack:
            stack.callback(process.kill)
            stack.enter_context(server.accept()[0])
            process.send_signal(stop)
            assert process.wait(30) == 0
