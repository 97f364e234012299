import json

import networkx as nx
from hypothesis import example, given, settings
from hypothesis import strategies as st

from memory import Memory
from memory.export import graphml, network, to_json
from memory.plan import Plan, Subgoal


def kitchen():
    memory = Memory()
    with memory.episode("", "A knife."):
        memory.set_kind(memory.name("Knife"), "item")
        memory.beliefs.add("knife", "on", "counter")
    with memory.episode("take knife", "Taken.", score=1):
        memory.move("knife", ("player", "carries", "knife"))
        memory.beliefs.add("player", "likes", "knife")
        memory.plan = Plan("Cook", (Subgoal("slice", "hungry"),), emotion=Subgoal("keen", "food"))
    return memory


def test_networkx_reads_the_graphml_back():
    graph = nx.parse_graphml(graphml(kitchen()))
    assert dict(graph.nodes) == {"player": {"words": "player"}, "knife": {"words": "Knife", "kind": "item"}}
    assert [data for _, _, data in graph.edges(data=True)] == [
        {"relation": "carries", "since": 1},
        {"relation": "likes", "since": 1},
    ]
    assert nx.utils.edges_equal(graph.edges(keys=True), network(kitchen()).edges(keys=True))


def test_the_json_holds_the_beliefs_and_their_history():
    document = json.loads(to_json(kitchen()))
    assert [fact["relation"] for fact in document["beliefs"]] == ["carries", "likes"]
    assert document["history"][0] == {
        "subject": "knife",
        "relation": "on",
        "object": "counter",
        "since": 0,
        "until": 1,
        "sources": [{"step": 0, "origin": "game", "teller": ""}],
    }
    assert (document["kinds"], document["words"]["knife"]) == ({"knife": "item"}, "Knife")
    assert document["plan"] == {
        "goal": "Cook",
        "subgoals": [{"what": "slice", "why": "hungry"}],
        "destination": None,
        "emotion": {"what": "keen", "why": "food"},
    }
    assert [(episode["text"], episode["score"]) for episode in document["episodes"]] == [
        ("A knife.", 0),
        ("Taken.", 1),
    ]


def test_an_empty_memory_exports():
    assert len(nx.parse_graphml(graphml(Memory()))) == 0
    assert json.loads(to_json(Memory()))["beliefs"] == []


@settings(max_examples=50)
@given(st.text(st.characters() | st.sampled_from("<&\"'\0\x1b\r\n\ud800\uffff"), min_size=1))
@example("</data> & café ]]>")
@example("one\u2028two\x85three")
def test_any_text_stays_text(text):
    memory = Memory()
    with memory.episode(text, text):
        memory.beliefs.add(text, text, "the far end")
    as_xml, as_json = graphml(memory), to_json(memory)
    assert all(
        line.isascii() and line.isprintable() for line in (as_xml + as_json).replace("\t", "").split("\n")
    )
    ((subject, _, data),) = nx.parse_graphml(as_xml).edges(data=True)
    assert subject == data["relation"] and (subject == text or not text.isprintable())
    assert json.loads(as_json)["episodes"][0]["text"] == text
