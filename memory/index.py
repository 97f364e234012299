"""A set of triplets that answers any pattern without a scan."""

from __future__ import annotations

from typing import NamedTuple

import networkx as nx


class Triplet(NamedTuple):
    subject: str
    relation: str
    object: str


class Index:
    """Triplets as the edges of a networkx graph, which serves every pattern with an open relation."""

    def __init__(self) -> None:
        self.network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        # Dicts stand in for sets, so that answers come in the order of learning in every process.
        self._by_relation: dict[str, dict[Triplet, None]] = {}
        self._by_subject: dict[tuple[str, str], dict[Triplet, None]] = {}
        self._by_object: dict[tuple[str, str], dict[Triplet, None]] = {}

    def __contains__(self, fact: Triplet) -> bool:
        return fact in self._by_relation.get(fact[1], ())

    def __len__(self) -> int:
        return sum(map(len, self._by_relation.values()))

    def add(self, fact: Triplet) -> None:
        subject, relation, object_ = fact
        self.network.add_edge(subject, object_, relation)
        self._by_relation.setdefault(relation, {})[fact] = None
        self._by_subject.setdefault((subject, relation), {})[fact] = None
        self._by_object.setdefault((object_, relation), {})[fact] = None

    def remove(self, fact: Triplet) -> None:
        subject, relation, object_ = fact
        self.network.remove_edge(subject, object_, relation)
        del self._by_relation[relation][fact]
        del self._by_subject[subject, relation][fact]
        del self._by_object[object_, relation][fact]

    def match(self, subject: str | None, relation: str | None, object_: str | None) -> list[Triplet]:
        if relation is None:
            return self._edges(subject, object_)
        if subject is None:
            found = (
                self._by_relation.get(relation)
                if object_ is None
                else self._by_object.get((object_, relation))
            )
            return list(found or ())
        if object_ is None:
            return list(self._by_subject.get((subject, relation), ()))
        fact = Triplet(subject, relation, object_)
        return [fact] if fact in self else []

    def _edges(self, subject: str | None, object_: str | None) -> list[Triplet]:
        # networkx's public views cost several times as much as the dicts behind them.
        successors, predecessors = self.network._succ, self.network._pred  # type: ignore[attr-defined]
        if subject is not None and object_ is not None:
            return [Triplet(subject, key, object_) for key in successors.get(subject, {}).get(object_, ())]
        if subject is not None:
            return [
                Triplet(subject, key, end)
                for end, keys in successors.get(subject, {}).items()
                for key in keys
            ]
        if object_ is not None:
            return [
                Triplet(end, key, object_)
                for end, keys in predecessors.get(object_, {}).items()
                for key in keys
            ]
        return [fact for facts in self._by_relation.values() for fact in facts]
