"""A number as a fact's object, from Python and KQML through the store, recall and the exports."""

import json
import unicodedata

import networkx as nx
import numpy as np
import pytest

from memory import Memory, Recall, RunInfo, Store
from memory.export import graphml, network, to_json
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import read
from pythonian_agents.service.krf import case_file
from pythonian_agents.service.session import Session
from test.service.talk import Mirror, ask, do


def test_numbers_come_back_as_numbers_in_recall_and_every_export(tmp_path):
    with Store.open(tmp_path / "memory", "diary", "diary") as store:
        memory = store.begin(RunInfo("diary", "diary"))
        with memory.episode("", ""):
            memory.beliefs.add("alice", "age", np.int64(42))
            memory.beliefs.add("bob", "age", 42)
            memory.beliefs.add("carol", "lives at", "42")
            memory.beliefs.add("ice", "temperature of", -0.5)
            memory.beliefs.retract("alice")
            memory.beliefs.add("alice", "age", 42.0)
    for each in memory, Store.read(tmp_path / "memory").load():
        assert repr(each.beliefs.objects("alice", "age")) == "[42]"
        assert each.beliefs.subjects("age", 42) == ["bob", "alice"]
        assert list(each.beliefs.neighbourhood("alice", 3)) == [("alice", "age", 42)]
        assert [fact for fact, _ in Recall(each).facts("Alice")] == [("alice", "age", 42)]
        assert [fact["object"] for fact in json.loads(to_json(each))["beliefs"]] == [42, "42", -0.5, 42]
        assert network(each).has_edge("ice", -0.5)
        graph = nx.parse_graphml(graphml(each))
        assert graph.nodes["-0.5"] == {"words": "-0.5", "kind": "number"}
        assert (sorted(graph.pred["42 (number)"]), list(graph.pred["42"])) == (["alice", "bob"], ["carol"])
        assert {"(gameAge Game-Alice 42)", "(gameLivesAt Game-Carol Game-42)"} < {
            *case_file(each).split("\n")
        }


@pytest.mark.parametrize(
    "fact",
    [("a", "b", each) for each in (None, True, b"x", ["x"], ("x",), 1j, float("nan"), float("inf"), 10**400)]
    + [(1, "b", "c"), ("a", None, "c")],
)
def test_anything_else_is_refused_and_changes_nothing(fact):
    beliefs = Memory().beliefs
    beliefs.add("a", "b", "c")
    for state in beliefs.add, beliefs.put:
        with pytest.raises((TypeError, ValueError), match="must be"):
            state(*fact)
    assert beliefs.match() == beliefs.edits.known == [("a", "b", "c")]


def test_a_companion_tells_asks_and_untells_a_number():
    fact = "(gameTemperatureOf Game-Water 0)"
    with Assembly("grid", Settings(embedder="none")) as runs, Session(runs) as session:
        mirror = Mirror(session.queries, "(gameTemperatureOf ?thing ?degrees)")
        for told in fact, "(gameLevel Game-Player 0)":
            session.tell(read(told), "friend").result()
        assert ask(session.queries, "(gameTemperatureOf ?thing 0)") == [fact]
        assert ask(session.queries, "(gameTemperatureOf ?thing 1)") == []
        assert len(ask(session.queries, "(and (gameTemperatureOf ?a ?n) (gameLevel ?b ?n))")) == 1
        assert len(ask(session.queries, f"(gameSource {fact} ?step ?text)")) == 1
        assert fact in ask(session.queries, '(gameRecall "water" ?fact ?score)')[0]
        for wrong in "(gameAt Game-Player 5)", "(gameSize 5 5)", f"(gameSize Game-Water {10**400})":
            with pytest.raises(RequestError, match=r"is no name|must be finite"):
                session.tell(read(wrong), "friend").result()
        assert do(session, "(gameRun)").endswith("Game-Won)")
        session.tell(read(fact), "friend", holds=False).result()
        assert ask(session.queries, mirror.query) == []
    assert mirror.heard == [(True, fact), (False, fact)]


def test_a_case_holds_no_control_character():
    words, memory = "red\x1b[31m\x07\x9b\0\ud800", Memory()
    with memory.episode("", ""):
        memory.beliefs.add(memory.name(words), f"{words}\r\n", "x")
    text = case_file(memory)
    assert r'"red\\x1b[31m\\x07\\x9b\\x00\\ud800"' in text
    assert {each for each in text if unicodedata.category(each) in ("Cc", "Cs")} == {"\n"}
