"""A graph of triplets that remembers when and why it held each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

from memory.index import Index, Triplet

Origin = Literal["game", "model", "told"]


class Source(NamedTuple):
    step: int
    origin: Origin = "game"
    teller: str = ""


class Edit(NamedTuple):
    """Replaying a graph's edits rebuilds it."""

    kind: Literal["add", "confirm", "retract"]
    fact: Triplet
    source: Source


@dataclass(slots=True)
class Span:
    """A fact held after each step from `since` up to, but not after, `until`."""

    sources: list[Source]
    until: int | None = None

    @property
    def since(self) -> int:
        return self.sources[0].step

    def covers(self, step: int) -> bool:
        return self.since <= step and (self.until is None or step < self.until)


class Facts(ABC):
    """What holds at one time. In a pattern, None matches anything."""

    @abstractmethod
    def match(
        self, subject: str | None = None, relation: str | None = None, object_: str | None = None
    ) -> list[Triplet]: ...

    @abstractmethod
    def sources(self, fact: Triplet) -> list[Source]: ...

    def holds(self, subject: str, relation: str, object_: str) -> bool:
        return bool(self.match(subject, relation, object_))

    def objects(self, subject: str, relation: str) -> list[str]:
        return [fact[2] for fact in self.match(subject, relation)]

    def subjects(self, relation: str, object_: str) -> list[str]:
        return [fact[0] for fact in self.match(None, relation, object_)]

    def value(self, subject: str, relation: str) -> str | None:
        """The object that was stated last."""
        found = self.match(subject, relation)
        return found[-1][2] if found else None

    def neighbourhood(self, thing: str, depth: int) -> Iterator[Triplet]:
        """The facts within `depth` edges of a thing, nearest first."""
        seen: set[Triplet] = set()
        reached, frontier = {thing}, [thing]
        while frontier and depth > 0:
            nodes, frontier, depth = frontier, [], depth - 1
            for node in nodes:
                for fact in self.match(node) + self.match(None, None, node):
                    if fact not in seen:
                        seen.add(fact)
                        yield fact
                        other = fact.object if fact.subject == node else fact.subject
                        if other not in reached:
                            reached.add(other)
                            frontier.append(other)


class TripletGraph(Facts):
    """The facts that hold now. Retracting one closes its span; nothing is forgotten."""

    def __init__(self, *, confirming: bool = True) -> None:
        self.source = Source(0)
        """Stamped on each edit."""
        self.edits: list[Edit] = []
        self._confirming = confirming
        self._current = Index()
        self._retired = Index()
        self._spans: dict[Triplet, list[Span]] = {}

    def __len__(self) -> int:
        return len(self._current)

    def match(
        self, subject: str | None = None, relation: str | None = None, object_: str | None = None
    ) -> list[Triplet]:
        return self._current.match(subject, relation, object_)

    def sources(self, fact: Triplet) -> list[Source]:
        return list(self._spans[fact][-1].sources) if fact in self._current else []

    def spans(self, fact: Triplet) -> list[Span]:
        return self._spans.get(fact, [])

    def ever(
        self, subject: str | None = None, relation: str | None = None, object_: str | None = None
    ) -> list[Triplet]:
        """The facts that hold or once held."""
        return self._retired.match(subject, relation, object_) + self.match(subject, relation, object_)

    def as_of(self, step: int) -> Facts:
        return _Past(self, step)

    def add(self, subject: str, relation: str, object_: str) -> None:
        """State a fact. Stating one that already holds gives it one more source."""
        fact = Triplet(subject, relation, object_)
        if fact not in self._current:
            self.apply(Edit("add", fact, self.source))
        elif self._confirming and self._spans[fact][-1].sources[-1] != self.source:
            self.apply(Edit("confirm", fact, self.source))

    def retract(self, subject: str | None, relation: str | None = None, object_: str | None = None) -> None:
        """Withdraw every fact that matches."""
        for fact in self.match(subject, relation, object_):
            self.apply(Edit("retract", fact, self.source))

    def put(self, subject: str, relation: str, object_: str) -> None:
        """Make `object_` the subject's only one under this relation."""
        for other in self.objects(subject, relation):
            if other != object_:
                self.retract(subject, relation, other)
        self.add(subject, relation, object_)

    def apply(self, edit: Edit) -> None:
        kind, fact, source = edit
        self.edits.append(edit)
        if kind == "retract":
            self._spans[fact][-1].until = source.step
            self._current.remove(fact)
            self._retired.add(fact)
        elif kind == "confirm":
            self._spans[fact][-1].sources.append(source)
        else:
            if fact in self._retired:
                self._retired.remove(fact)
            self._spans.setdefault(fact, []).append(Span([source]))
            self._current.add(fact)

    def undo_to(self, count: int) -> None:
        """Take back all but the first `count` edits."""
        while len(self.edits) > count:
            kind, fact, _ = self.edits.pop()
            spans = self._spans[fact]
            if kind == "retract":
                spans[-1].until = None
                self._retired.remove(fact)
                self._current.add(fact)
            elif kind == "confirm":
                spans[-1].sources.pop()
            else:
                spans.pop()
                self._current.remove(fact)
                if spans:
                    self._retired.add(fact)
                else:
                    del self._spans[fact]


def difference(edits: Iterable[Edit]) -> tuple[tuple[Triplet, ...], tuple[Triplet, ...]]:
    """The facts that a stretch of edits added and retracted, all told."""
    flipped: dict[Triplet, str] = {}
    for kind, fact, _ in edits:
        if kind != "confirm" and flipped.pop(fact, None) is None:
            flipped[fact] = kind
    added = tuple(fact for fact, kind in flipped.items() if kind == "add")
    return added, tuple(fact for fact, kind in flipped.items() if kind == "retract")


class _Past(Facts):
    def __init__(self, graph: TripletGraph, step: int) -> None:
        self._graph, self._step = graph, step

    def match(
        self, subject: str | None = None, relation: str | None = None, object_: str | None = None
    ) -> list[Triplet]:
        return [fact for fact in self._graph.ever(subject, relation, object_) if self._span(fact)]

    def sources(self, fact: Triplet) -> list[Source]:
        span = self._span(fact)
        return [source for source in span.sources if source.step <= self._step] if span else []

    def _span(self, fact: Triplet) -> Span | None:
        spans = self._graph.spans(fact)
        at = bisect_right(spans, self._step, key=attrgetter("since"))
        return spans[at - 1] if at and spans[at - 1].covers(self._step) else None
