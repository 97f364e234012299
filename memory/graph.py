"""A graph of triplets that remembers when and why it held each."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from memory.history import ADD, CONFIRM, RETRACT, Edit, History, Origin, Source, Span, difference
from memory.index import Index, Triplet, Value
from memory.timeline import Pause, Timelines

__all__ = ["Edit", "Facts", "Origin", "Source", "Span", "TripletGraph", "difference"]


class Facts(ABC):
    """What holds at one time. In a pattern, None matches anything. Answers come oldest first."""

    @abstractmethod
    def match(
        self, subject: str | None = None, relation: str | None = None, object_: Value | None = None
    ) -> list[Triplet]: ...

    @abstractmethod
    def sources(self, fact: Triplet) -> list[Source]: ...

    def holds(self, subject: str, relation: str, object_: Value) -> bool:
        return bool(self.match(subject, relation, object_))

    def objects(self, subject: str, relation: str) -> list[Value]:
        return [fact[2] for fact in self.match(subject, relation)]

    def subjects(self, relation: str, object_: Value) -> list[str]:
        return [fact[0] for fact in self.match(None, relation, object_)]

    def value(self, subject: str, relation: str) -> Value | None:
        """The object that was added last."""
        found = self.match(subject, relation)
        return found[-1][2] if found else None

    def neighbourhood(self, thing: str, depth: int) -> Iterator[Triplet]:
        """The facts within `depth` edges of a thing, nearest first. A shared number joins nothing."""
        seen: set[Triplet] = set()
        reached, frontier = {thing}, [thing]
        while frontier and depth > 0:
            nodes, frontier, depth = frontier, [], depth - 1
            for node in nodes:
                for fact in self.match(node) + self.match(None, None, node):
                    if fact not in seen:
                        seen.add(fact)
                        yield fact
                        frontier += [name for name in fact.names if name not in reached]
                        reached.update(fact.names)


class TripletGraph(Facts):
    """The facts that hold now. Retracting one closes its span; nothing is forgotten."""

    def __init__(self, *, confirming: bool = True) -> None:
        self.source = Source(0)
        """Stamped on each edit."""
        self.edits = History()
        self._confirming = confirming
        self._current = Index()
        # Retracted facts are indexed only once somebody asks about the past.
        self._retired = Index()
        self._unindexed: dict[Triplet, None] = {}
        self._indexing = threading.Lock()
        self._timelines: dict[tuple[bool, ...], Timelines] = {}

    def __len__(self) -> int:
        return len(self._current.ranks)

    def match(
        self, subject: str | None = None, relation: str | None = None, object_: Value | None = None
    ) -> list[Triplet]:
        return self._current.match(subject, relation, object_)

    def holds(self, subject: str, relation: str, object_: Value) -> bool:
        return (subject, relation, object_) in self._current.ranks

    def value(self, subject: str, relation: str) -> Value | None:
        return self._current.last_object(subject, relation)

    def sources(self, fact: Triplet) -> list[Source]:
        return self.edits.support(fact, len(self.edits))

    def spans(self, fact: Triplet) -> list[Span]:
        return self.edits.spans(fact)

    def ever(
        self, subject: str | None = None, relation: str | None = None, object_: Value | None = None
    ) -> list[Triplet]:
        """The facts that once held, in order of first statement, then those that hold."""
        with self._indexing:
            for fact in self._unindexed:
                if fact not in self._retired.ranks:
                    self._retired.add(fact, len(self._retired.ranks))
            self._unindexed.clear()
            retired = self._retired.match(subject, relation, object_)
        positions = self.edits.positions
        gone = [fact for fact in retired if fact not in self._current.ranks and positions(fact)]
        return sorted(gone, key=lambda fact: positions(fact)[0]) + self.match(subject, relation, object_)

    def as_of(self, step: int) -> Facts:
        """What held after a step. Good until the graph next changes."""
        return self.after_edits(self.edits.count_through(step))

    def after_edits(self, count: int, pause: Pause = tuple) -> Facts:
        """What held after the first `count` edits. Good until one of those is undone."""
        return _Past(self, count, pause)

    def match_after(
        self, count: int, pattern: tuple[str | None, str | None, Value | None], pause: Pause
    ) -> list[Triplet]:
        if count == len(self.edits.codes) and self._current.is_ready_for(*pattern):
            return self._current.match(*pattern)
        subject, relation, object_ = pattern
        if subject is not None and relation is not None and object_ is not None:
            fact = self.edits.as_first_stated(Triplet(subject, relation, object_))
            return [fact] if self.edits.held(fact, count) else []
        shape = subject is not None, relation is not None, object_ is not None
        if shape not in self._timelines:
            self._timelines[shape] = Timelines(self.edits, shape)
        return self._timelines[shape].match(pattern, count, pause)

    def add(self, subject: str, relation: str, object_: Value) -> None:
        """State a fact. Stating one that already holds gives it one more source."""
        fact = Triplet.checked(subject, relation, object_)
        if fact not in self._current.ranks:
            self._edit(ADD, self.edits.as_first_stated(fact))
        elif self._confirming and self._is_a_new_source(self.edits.last_source(fact)):
            self.edits.append(CONFIRM, fact, self.source)

    def retract(self, subject: str | None, relation: str | None = None, object_: Value | None = None) -> None:
        """Withdraw every fact that matches."""
        for fact in self.match(subject, relation, object_):
            self._edit(RETRACT, fact)

    def put(self, subject: str, relation: str, object_: Value) -> None:
        """Make `object_` the subject's only one under this relation."""
        new = Triplet.checked(subject, relation, object_)
        for fact in self.match(subject, relation):
            if fact != new:
                self._edit(RETRACT, fact)
        self.add(subject, relation, object_)

    def undo_to(self, count: int) -> None:
        """Take back all but the first `count` edits."""
        touched = dict.fromkeys(fact for kind, fact, _ in self.edits[count:] if kind != "confirm")
        self.edits.truncate(count)
        for shape in [shape for shape, each in self._timelines.items() if each.indexed > count]:
            del self._timelines[shape]
        restored = {}
        for fact in touched:
            if fact in self._current.ranks:
                self._current.remove(fact)
            if (rank := self.edits.rank(fact, count)) is not None:
                restored[fact] = rank
        self._current.insert(restored)

    def fill(self, known: list[Triplet], codes: Sequence[int], sources: list[Source]) -> None:
        """Give an empty graph the columns of a stored history."""
        ranks = self.edits.fill(known, codes, sources)
        for fact, rank in ranks.items():
            self._current.add(fact, rank)
        self._unindexed = {known[code // 3]: None for code in set(codes) if code % 3 == RETRACT}

    def _is_a_new_source(self, last: Source) -> bool:
        """Glances repeat themselves after every move, so they confirm only what the game hasn't shown."""
        return last.origin in ("told", "model") if self.source.origin == "glance" else last != self.source

    def _edit(self, kind: int, fact: Triplet) -> None:
        if kind == ADD:
            self._current.add(fact, len(self.edits.codes))
        elif kind == RETRACT:
            self._current.remove(fact)
            self._unindexed[fact] = None
        self.edits.append(kind, fact, self.source)


class _Past(Facts):
    def __init__(self, graph: TripletGraph, edits: int, pause: Pause) -> None:
        self._graph, self._edits, self._pause = graph, edits, pause

    def match(
        self, subject: str | None = None, relation: str | None = None, object_: Value | None = None
    ) -> list[Triplet]:
        self._pause()
        return self._graph.match_after(self._edits, (subject, relation, object_), self._pause)

    def holds(self, subject: str, relation: str, object_: Value) -> bool:
        return self._graph.edits.held(Triplet(subject, relation, object_), self._edits)

    def sources(self, fact: Triplet) -> list[Source]:
        return self._graph.edits.support(fact, self._edits)
