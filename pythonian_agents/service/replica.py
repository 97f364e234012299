"""A copy of a run's memory that can be brought forward, for work too slow to hold the run's lock for."""

from __future__ import annotations

from typing import NamedTuple

from memory.core import Memory
from memory.graph import TripletGraph
from memory.history import History


class Version(NamedTuple):
    """A state of memory, which only grows between rewinds: its step, and its graphs' numbers of edits."""

    step: int
    beliefs: int
    notes: int


class Replica:
    """It reads the original with no lock, so it is good only if there has been no rewind since it began."""

    def __init__(self, original: Memory) -> None:
        self._original, self.memory = original, Memory()
        self.version = Version(-1, 0, 0)

    def can_reach(self, version: Version) -> bool:
        return all(own <= wanted for own, wanted in zip(self.version, version, strict=True))

    def advance(self, version: Version) -> None:
        original, copy, former = self._original, self.memory, self.version
        self._repeat(original.beliefs.edits, version.beliefs, copy.beliefs)
        self._repeat(original.notes.edits, version.notes, copy.notes)
        for step in range(former.step + 1, version.step + 1):
            copy.episodes.append(original.episodes[step])
        copy.mark_stored()
        self.version = version

    def _repeat(self, history: History, end: int, graph: TripletGraph) -> None:
        start, words = len(graph.edits), self._original.names
        if start:
            for kind, fact, graph.source in history.between(start, end):
                (graph.retract if kind == "retract" else graph.add)(*fact)
        else:
            graph.fill(history.known[:], history.codes[:end], history.sources[:end])
        stated = (history.known[code // 3] for code in dict.fromkeys(history.codes[start:end]))
        self.memory.names |= {name: words[name] for fact in stated for name in fact.names if name in words}
