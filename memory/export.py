"""A memory in forms that other programs read."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from memory.core import ISA, Memory
from memory.episodes import Episode
from memory.index import Triplet
from memory.plan import Plan
from memory.text import escaped

if TYPE_CHECKING:
    import networkx as nx

JSON_FORMAT = 1
# XML 1.0 can't carry the first three ranges even escaped, and a terminal would obey the fourth.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff\x7f-\x9f]")


def network(memory: Memory) -> nx.MultiDiGraph[str]:
    """A copy of the current beliefs. Nodes have `words` and `kind`; edges, `relation` and `since`.

    A number is its own node, of the kind "number".
    """
    return _network(memory, lambda name: name)


def graphml(memory: Memory) -> str:
    """`network` as GraphML, in plain ASCII. A character that XML forbids is spelt as Python escapes it."""
    import networkx as nx

    graph = _network(memory, lambda name: escaped(name, _UNWRITABLE))
    # GraphML's ids are all text, so the number 42 and a thing named "42" would become one node.
    clashes = {node: f"{node} (number)" for node in graph if not isinstance(node, str) and str(node) in graph}
    nx.relabel_nodes(graph, clashes, copy=False)
    return "\n".join(nx.generate_graphml(graph, named_key_ids=True)) + "\n"


def to_json(memory: Memory) -> str:
    """Beliefs with their history, kinds, the game's words, the plan and the episodes, in plain ASCII."""
    with memory.lock:
        beliefs, plan = memory.beliefs, memory.plan
        document = {
            "format": JSON_FORMAT,
            "step": memory.step,
            "beliefs": [fact._asdict() for fact in beliefs.match()],
            "kinds": {name: kind for name, _, kind in memory.notes.match(None, ISA)},
            "words": dict(memory.names),
            "history": [span for fact in beliefs.edits.known for span in _spans(memory, fact)],
            "plan": plan and _plan(plan),
            "episodes": [
                {field.name: getattr(episode, field.name) for field in fields(Episode)}
                for episode in memory.episodes
            ],
        }
    return json.dumps(document, default=dict) + "\n"


def _plan(plan: Plan) -> dict[str, Any]:
    subgoals = [subgoal._asdict() for subgoal in plan.subgoals]
    emotion = plan.emotion and plan.emotion._asdict()
    return {"goal": plan.goal, "subgoals": subgoals, "destination": plan.destination, "emotion": emotion}


def _spans(memory: Memory, fact: Triplet) -> list[dict[str, Any]]:
    return [
        {
            **fact._asdict(),
            "since": span.since,
            "until": span.until,
            "sources": [source._asdict() for source in span.sources],
        }
        for span in memory.beliefs.spans(fact)
    ]


def _network(memory: Memory, spell: Callable[[str], str]) -> nx.MultiDiGraph[str]:
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    with memory.lock:
        facts = memory.beliefs.match()
        for name in dict.fromkeys(name for fact in facts for name in fact.names):
            kind = memory.kind(name)
            graph.add_node(spell(name), words=spell(memory.words(name)), **({"kind": kind} if kind else {}))
        # GraphML wants an id for each edge that no other has.
        for number, fact in enumerate(facts):
            subject, relation, object_ = fact.renamed(spell)
            if not isinstance(object_, str):
                graph.add_node(object_, words=str(object_), kind="number")
            since = memory.beliefs.sources(fact)[0].step
            graph.add_edge(subject, object_, f"e{number}", relation=spell(relation), since=since)
    return graph
