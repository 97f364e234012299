"""One run's memory: beliefs, episodes and plan, changed in transactions."""

from __future__ import annotations

import threading
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Protocol

from memory import atlas
from memory.episodes import Episode, Episodes
from memory.graph import Edit, Facts, Origin, Source, TripletGraph, difference
from memory.index import Triplet
from memory.plan import Plan
from memory.relations import AT, CARRIES, IN, ON, PLAYER, Kind

ISA = "isa"
_PLAN = ("agent", "plan")


@dataclass(frozen=True, slots=True)
class Change:
    """What one transaction or rewind did, as listeners hear it."""

    step: int
    added: tuple[Triplet, ...] = ()
    retracted: tuple[Triplet, ...] = ()
    notes_added: tuple[Triplet, ...] = ()
    notes_retracted: tuple[Triplet, ...] = ()
    names: tuple[str, ...] = ()
    episode: Episode | None = None
    rewound: bool = False


@dataclass(frozen=True, slots=True)
class Commit:
    """All that a journal needs to repeat one transaction."""

    step: int
    beliefs: list[Edit] = field(default_factory=list)
    notes: list[Edit] = field(default_factory=list)
    names: Mapping[str, str] = field(default_factory=dict)
    episode: Episode | None = None
    checkpoint: bytes | None = None


class Journal(Protocol):
    """Where a memory is made durable. A call that raises has stored nothing."""

    def commit(self, commit: Commit) -> None: ...

    def rewind(self, step: int) -> None: ...

    def keep(self, key: str, value: str) -> None: ...


class Memory:
    """One thread writes, inside `transaction`; any other holds `lock` while it reads."""

    def __init__(self) -> None:
        self.beliefs = TripletGraph()
        self.notes = TripletGraph(confirming=False)
        """Kinds, the plan, and whatever readers and policies must not forget; no triplet query sees them."""
        self.episodes = Episodes()
        self.names: dict[str, str] = {}
        """Each name's words as the game wrote them, in order of first sight. A rewind keeps them."""
        self.kept: dict[str, str] = {}
        """Values that were costly to get. A rewind keeps them."""
        self.checkpoints: dict[int, bytes] = {}
        """Snapshots of the game, by step."""
        self.lock = threading.RLock()
        self.listeners: list[Callable[[Change], None]] = []
        """Called in order of change, with the lock held."""
        self.journal: Journal | None = None
        self._stored_names = 0

    @property
    def step(self) -> int:
        return max(len(self.episodes) - 1, 0)

    @property
    def location(self) -> str | None:
        return atlas.location(self.beliefs)

    @property
    def plan(self) -> Plan | None:
        return plan_in(self.notes)

    @plan.setter
    def plan(self, plan: Plan) -> None:
        self.notes.put(*_PLAN, plan.to_json())

    def name(self, words: str) -> str:
        """The name under which facts speak of what the game calls `words`."""
        words = " ".join(words.split())
        name = words.lower()
        self.names.setdefault(name, words)
        return name

    def namesake(self, words: str) -> str:
        """A name for one more room or thing that the game calls `words`. Give it a kind to claim it."""
        first = self.name(words)
        name = next(n for n in (f"{first} ({i})" for i in count(2)) if not self.kind(n))
        self.names.setdefault(name, self.names[first])
        return name

    def words(self, name: str) -> str:
        return self.names.get(name, name)

    def kind(self, name: str) -> str | None:
        return self.notes.value(name, ISA)

    def set_kind(self, name: str, kind: Kind) -> None:
        self.notes.put(name, ISA, kind)

    def of_kind(self, kind: Kind) -> list[str]:
        return self.notes.subjects(ISA, kind)

    def move(self, thing: str, to: Triplet | None) -> None:
        """Make `to`, an at, in, on or carries fact, a thing's only whereabouts. None: nowhere known."""
        for pattern in (thing, AT), (thing, IN), (thing, ON), (PLAYER, CARRIES, thing):
            for fact in self.beliefs.match(*pattern):
                if fact != to:
                    self.beliefs.retract(*fact)
        if to is not None:
            self.beliefs.add(*to)

    def keep(self, key: str, value: str) -> None:
        with self.lock:
            if self.journal:
                self.journal.keep(key, value)
            self.kept[key] = value

    @contextmanager
    def transaction(self, origin: Origin = "game", teller: str = "", *, move: bool = False) -> Iterator[None]:
        """Store and announce the block's changes as one, or undo them all if it or the journal fails.

        With `move`, they belong to the next step, whose episode the block appends.
        """
        with self.lock:
            beliefs, notes, episodes = len(self.beliefs.edits), len(self.notes.edits), len(self.episodes)
            step = episodes if move else self.step
            self.beliefs.source = self.notes.source = Source(step, origin, teller)
            try:
                yield
                commit = self._commit(step, beliefs, notes, move)
            except BaseException:
                self._undo(beliefs, notes, episodes)
                raise
            added, retracted = difference(commit.beliefs)
            self._announce(
                Change(step, added, retracted, *difference(commit.notes), tuple(commit.names), commit.episode)
            )

    def rewind(self, step: int) -> None:
        """Go back to what was believed after `step`."""
        with self.lock:
            if not 0 <= step <= self.step:
                raise ValueError(f"step {step} is not between 0 and {self.step}")
            if self.journal:
                self.journal.rewind(step)
            beliefs, notes = (
                bisect_right(graph.edits, step, key=lambda edit: edit.source.step)
                for graph in (self.beliefs, self.notes)
            )
            retracted, added = difference(self.beliefs.edits[beliefs:])
            notes_retracted, notes_added = difference(self.notes.edits[notes:])
            self._undo(beliefs, notes, step + 1)
            self._announce(Change(step, added, retracted, notes_added, notes_retracted, rewound=True))

    def replay(self, commit: Commit) -> None:
        """Repeat a stored transaction."""
        for graph, edits in (self.beliefs, commit.beliefs), (self.notes, commit.notes):
            for edit in edits:
                graph.apply(edit)
        self.names.update(commit.names)
        self._stored_names = len(self.names)
        if commit.episode:
            self.episodes.append(commit.episode)
        if commit.checkpoint is not None:
            self.checkpoints[commit.step] = commit.checkpoint

    def _commit(self, step: int, beliefs: int, notes: int, move: bool) -> Commit:
        edits = self.beliefs.edits[beliefs:]
        for kind, (subject, _, object_), _ in edits:
            if kind == "add":
                self.names.setdefault(subject, subject)
                self.names.setdefault(object_, object_)
        fresh = list(islice(reversed(self.names.items()), len(self.names) - self._stored_names))
        commit = Commit(
            step,
            edits,
            self.notes.edits[notes:],
            dict(reversed(fresh)),
            self.episodes[step] if move else None,
            self.checkpoints.get(step) if move else None,
        )
        if self.journal:
            self.journal.commit(commit)
        self._stored_names = len(self.names)
        return commit

    def _undo(self, beliefs: int, notes: int, episodes: int) -> None:
        self.beliefs.undo_to(beliefs)
        self.notes.undo_to(notes)
        self.episodes.truncate(episodes)
        self.checkpoints = {step: state for step, state in self.checkpoints.items() if step < episodes}

    def _announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)


def plan_in(notes: Facts) -> Plan | None:
    text = notes.value(*_PLAN)
    return Plan.from_json(text) if text else None
