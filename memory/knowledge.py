"""What holds across games: where things belong, and where they are usually found."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Collection
from contextlib import ExitStack
from typing import TYPE_CHECKING, Final, NamedTuple, Self

from memory.core import Memory
from memory.graph import Facts
from memory.index import Triplet
from memory.text import words_of_name

if TYPE_CHECKING:
    from memory.store import Store

BELONGS_IN: Final = "belongs in"
USUALLY_IN: Final = "usually in"


def general_name(name: str) -> str:
    """The name that "apple 1", "Apple 2" and "apple (3)" share. Punctuation goes, as it does in a symbol."""
    words = words_of_name(name)
    while len(words) > 1 and words[-1].isdecimal():
        words.pop()
    return " ".join(words) or name


class Support(NamedTuple):
    told: bool = False
    seen: int = 0
    """How often a game has shown it."""


class Knowledge:
    """Facts about all things of a name, with their sources, in a memory that has no episodes."""

    def __init__(self, memory: Memory | None = None, store: Store | None = None) -> None:
        self.memory, self._store = memory or Memory(), store

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Open a file as its only writer, and create it if need be. Raises StoreError."""
        from memory.store import KNOWLEDGE, RunInfo, Store

        with ExitStack() as failure:
            store = failure.enter_context(Store.open(path, KNOWLEDGE, KNOWLEDGE))
            memory = store.load() if store.runs() else store.begin(RunInfo(KNOWLEDGE, KNOWLEDGE))
            failure.pop_all()
        return cls(memory, store)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """What a file holds now. Nothing is written to it, and nothing learnt. Raises StoreError."""
        from memory.store import KNOWLEDGE, Store

        with Store.read(path) as store:
            store.require(KNOWLEDGE, KNOWLEDGE)
            return cls(store.load() if store.runs() else None)

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        knowledge = cls()
        for fact, sources in json.loads(zlib.decompress(packed)):
            for origin, teller in sources:
                with knowledge.memory.transaction(origin, teller):
                    knowledge.memory.beliefs.add(*fact)
        return knowledge

    def packed(self) -> bytes:
        """The facts that hold and their sources, for another process. The same facts give the same bytes."""
        facts = self.memory.beliefs
        held = [(fact, [source[1:] for source in facts.sources(fact)]) for fact in facts.match()]
        return zlib.compress(json.dumps(held).encode())

    @property
    def learns(self) -> bool:
        """Only into a file: without one, a seed gives the same run whatever was played before."""
        return self._store is not None

    @property
    def version(self) -> int:
        """Rises with every change."""
        return len(self.memory.beliefs.edits)

    def places(self, thing: str, relation: str, beliefs: Facts | None = None) -> dict[str, Support]:
        """The general names of the places that all things of this name belong in, or are usually in.

        What one run's `beliefs` say of this very thing counts as told.
        """
        with self.memory.lock:
            facts = self.memory.beliefs.match(general_name(thing), relation)
            places = {fact.object: self._support(fact) for fact in facts}
        stated = beliefs.objects(thing, relation) if beliefs is not None else ()
        return places | {general_name(str(place)): Support(told=True) for place in stated}

    def _support(self, fact: Triplet) -> Support:
        origins = [source.origin for source in self.memory.beliefs.sources(fact)]
        return Support("told" in origins, len(origins) - origins.count("told"))

    def tell(self, fact: Triplet, teller: str = "") -> None:
        with self.memory.transaction("told", teller):
            self.memory.beliefs.add(*fact.renamed(general_name))

    def untell(self, fact: Triplet, teller: str = "") -> None:
        with self.memory.transaction("told", teller):
            self.memory.beliefs.retract(*fact.renamed(general_name))

    def learn(self, facts: Collection[Triplet], shown_by: str) -> None:
        # Even an empty transaction is announced, and has every subscription solved again.
        if not facts:
            return
        with self.memory.transaction("game", shown_by):
            for fact in facts:
                self.memory.beliefs.add(*fact.renamed(general_name))

    def close(self) -> None:
        if self._store:
            self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
