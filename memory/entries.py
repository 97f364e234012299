"""A run's changes as the JSON entries that a store holds, and the way back. docs/memory.md has the format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from itertools import accumulate, groupby
from math import inf
from operator import attrgetter
from typing import Any

from memory.core import Commit, Memory
from memory.episodes import Episode
from memory.graph import TripletGraph
from memory.history import KINDS, Edit, Source
from memory.index import Triplet

Entry = dict[str, Any]

_episode_fields = attrgetter(*(field.name for field in fields(Episode)))
_GRAPHS = {"beliefs": "facts", "notes": "noted"}
"""The key of each graph's edits, and that of the triplets which they are the first to use."""


class EntryEncoder:
    """Spells a triplet out once in a run, and gives its number from then on."""

    def __init__(self, memory: Memory) -> None:
        self._histories = {key: getattr(memory, key).edits for key in _GRAPHS}
        self.mark_stored()

    def encode(self, commit: Commit) -> Entry:
        entry: Entry = {
            "episodes": [_episode_fields(episode) for episode in commit.episodes],
            "names": commit.names,
        }
        for key, history in self._histories.items():
            entry[_GRAPHS[key]] = history.known[self._spelt[key] :]
            entry[key] = _grouped(getattr(commit, key), history.numbers)
        return {key: value for key, value in entry.items() if value}

    def mark_stored(self) -> None:
        self._spelt = {key: len(history.known) for key, history in self._histories.items()}


def _grouped(edits: list[Edit], numbers: dict[Triplet, int]) -> list[tuple[Any, ...]]:
    return [
        (*source, [3 * numbers[fact] + KINDS.index(kind) for kind, fact, _ in group])
        for source, group in groupby(edits, attrgetter("source"))
    ]


def decode(entries: Sequence[Entry], checkpoints: dict[int, bytes]) -> Memory:
    """The memory that a run's entries leave. `checkpoints` are keyed by their entries' places."""
    memory = Memory()
    for entry in entries:
        if "names" in entry:
            memory.names.update(entry["names"])
        elif "keep" in entry:
            memory.kept.update(entry["keep"])
    # For each entry, the last step that the rewinds after it left standing.
    last_steps = list(accumulate((entry.get("rewind", inf) for entry in reversed(entries)), min))[::-1]
    for key in _GRAPHS:
        _fill(getattr(memory, key), key, entries, last_steps)
    for entry, last_step in zip(entries, last_steps, strict=True):
        for values in entry.get("episodes", ()):
            if values[0] <= last_step:
                memory.episodes.append(Episode(*values))
    for at, state in checkpoints.items():
        if (step := entries[at]["episodes"][-1][0]) <= last_steps[at]:
            memory.checkpoints[step] = state
    memory.mark_stored()
    return memory


def _fill(graph: TripletGraph, key: str, entries: Sequence[Entry], last_steps: list[float]) -> None:
    spelt = _GRAPHS[key]
    known = [Triplet._make(words) for entry in entries if spelt in entry for words in entry[spelt]]
    codes: list[int] = []
    sources: list[Source] = []
    for entry, last_step in zip(entries, last_steps, strict=True):
        for step, origin, teller, group in entry.get(key, ()):
            if step <= last_step:
                codes += group
                sources += [Source(step, origin, teller)] * len(group)
    graph.fill(known, codes, sources)
