"""Ground truth, built from facts in the words that beliefs use."""

from __future__ import annotations

from collections.abc import Iterable

import networkx as nx

from envs.interface import Truth


def truth_of(
    facts: Iterable[tuple[str, str, str]], admissible: Iterable[str] = (), walkthrough: Iterable[str] = ()
) -> Truth:
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_node("player")
    for subject, relation, object_ in facts:
        graph.add_edge(subject, object_, key=relation)
    of_player = [(relation, object_) for _, object_, relation in graph.out_edges("player", keys=True)]
    return Truth(
        next((room for relation, room in of_player if relation == "at"), None),
        tuple(thing for relation, thing in of_player if relation == "carries"),
        tuple(admissible),
        tuple(walkthrough),
        graph,
    )
