"""One run's memory: beliefs, episodes and plan, changed in transactions."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple, Protocol

from memory import atlas
from memory.episodes import Episode, Episodes
from memory.graph import Edit, Facts, Origin, Source, TripletGraph, difference
from memory.index import Triplet, Value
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

    beliefs: list[Edit]
    notes: list[Edit]
    names: Mapping[str, str]
    episodes: list[Episode]
    checkpoint: bytes | None
    """The game after the last of the episodes."""


class Journal(Protocol):
    """Where a memory is made durable. A call that raises has stored nothing."""

    def commit(self, commit: Commit) -> None: ...

    def rewind(self, step: int) -> None: ...

    def keep(self, key: str, value: str) -> None: ...


class _Extent(NamedTuple):
    """How much a memory held at some moment."""

    beliefs: int = 0
    notes: int = 0
    episodes: int = 0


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
        self._stored = _Extent()
        self._stored_names = 0
        self._in_transaction = False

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

    @property
    def naming(self) -> tuple[int, int]:
        """Changes when a thing is met, also for the second time: a rewind keeps names, but not kinds."""
        return len(self.names), len(self.notes.match(None, ISA))

    def namesake(self, words: str) -> str:
        """A name for one more room or thing that the game calls `words`. Give it a kind to claim it."""
        first = self.name(words)
        name = next(n for n in (f"{first} ({i})" for i in count(2)) if not self.kind(n))
        self.names.setdefault(name, self.names[first])
        return name

    def words(self, name: Value) -> str:
        return self.names.get(name) or str(name)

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
        A transaction inside another is part of it, under its own origin.
        """
        with self.lock:
            self.flush()
            nested, start, outer = self._in_transaction, self._extent(), self.beliefs.source
            step = start.episodes if move else outer.step if nested else self.step
            self._in_transaction = True
            self._stamp(Source(step, origin, teller))
            try:
                yield
                if move and len(self.episodes) != step + 1:
                    raise ValueError("a move's transaction must append one episode")
                change = None if nested else self._commit()
            except BaseException:
                self._undo(start)
                raise
            finally:
                self._in_transaction = nested
                self._stamp(outer if nested else Source(self.step))
            if change:
                self._announce(change)

    @contextmanager
    def episode(self, command: str, text: str, *, score: int = 0) -> Iterator[None]:
        """A transaction that records the next episode, and the block's changes as learnt from it."""
        with self.transaction(move=True):
            place = self.location
            yield
            self.episodes.append(Episode(len(self.episodes), command, text, score, place=place))

    def flush(self) -> None:
        """Store and announce what was changed outside any transaction."""
        with self.lock:
            if not self._in_transaction and self._extent() != self._stored:
                self._announce(self._commit())

    def rewind(self, step: int) -> None:
        """Go back to what was believed after `step`."""
        with self.lock:
            if self._in_transaction:
                raise RuntimeError("a memory can't be rewound inside a transaction")
            if not 0 <= step <= self.step:
                raise ValueError(f"step {step} is not between 0 and {self.step}")
            self.flush()
            if self.journal:
                self.journal.rewind(step)
            beliefs, notes = self.beliefs.edits.count_through(step), self.notes.edits.count_through(step)
            retracted, added = difference(self.beliefs.edits[beliefs:])
            notes_retracted, notes_added = difference(self.notes.edits[notes:])
            self._undo(_Extent(beliefs, notes, step + 1))
            self._stored = self._extent()
            self._stamp(Source(step))
            self._announce(Change(step, added, retracted, notes_added, notes_retracted, rewound=True))

    def mark_stored(self) -> None:
        """Take all that the memory holds as already in its journal."""
        self._stored, self._stored_names = self._extent(), len(self.names)
        self._stamp(Source(self.step))

    def _extent(self) -> _Extent:
        return _Extent(len(self.beliefs.edits), len(self.notes.edits), len(self.episodes))

    def _stamp(self, source: Source) -> None:
        self.beliefs.source = self.notes.source = source

    def _commit(self) -> Change:
        beliefs, notes = self.beliefs.edits[self._stored.beliefs :], self.notes.edits[self._stored.notes :]
        for kind, fact, _ in beliefs:
            if kind == "add":
                for name in fact.names:
                    self.names.setdefault(name, name)
        fresh = list(islice(reversed(self.names.items()), len(self.names) - self._stored_names))[::-1]
        episodes = self.episodes.since(self._stored.episodes)
        if self.journal and (beliefs or notes or fresh or episodes):
            checkpoint = self.checkpoints.get(self.step) if episodes else None
            self.journal.commit(Commit(beliefs, notes, dict(fresh), episodes, checkpoint))
        self.mark_stored()
        names, episode = tuple(name for name, _ in fresh), episodes[-1] if episodes else None
        return Change(self.step, *difference(beliefs), *difference(notes), names, episode)

    def _undo(self, to: _Extent) -> None:
        self.beliefs.undo_to(to.beliefs)
        self.notes.undo_to(to.notes)
        self.episodes.truncate(to.episodes)
        self.checkpoints = {step: state for step, state in self.checkpoints.items() if step < to.episodes}

    def _announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)


def plan_in(notes: Facts) -> Plan | None:
    text = notes.value(*_PLAN)
    return Plan.from_json(text) if text else None
