"""A set of triplets that answers any pattern without a scan."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

Value = str | Any
"""A fact's object: a name or a finite number. The relation tells which, and a type checker can't know that,
so it checks a value as a name and lets `isinstance` find a number."""


class Triplet(NamedTuple):
    subject: str
    relation: str
    object: Value

    @classmethod
    def checked(cls, subject: str, relation: str, object_: Any) -> Triplet:
        """A fact that can be stored, asked for and exported, or else an error that says why not."""
        if not (isinstance(subject, str) and isinstance(relation, str)):
            raise TypeError(
                f"a fact's subject and relation must be strings, not {subject!r} and {relation!r}"
            )
        if isinstance(object_, str):
            return cls(subject, relation, object_)
        if isinstance(object_, bool) or not isinstance(object_, Real):
            raise TypeError(f"a fact's object must be a string or a number, not {type(object_).__name__}")
        number = int(object_) if isinstance(object_, Integral) else float(object_)
        if not abs(number) <= sys.float_info.max:
            raise ValueError("a number in a fact must be finite, and within the range of a float")
        return cls(subject, relation, number)

    @property
    def names(self) -> tuple[str, ...]:
        """The subject, and the object unless it is a number."""
        return (self.subject, self.object) if isinstance(self.object, str) else (self.subject,)

    def renamed(self, rename: Callable[[str], str]) -> Triplet:
        """The same fact under other names. A number stays as it is."""
        object_ = rename(self.object) if isinstance(self.object, str) else self.object
        return Triplet(rename(self.subject), self.relation, object_)


_Pattern = tuple[str | None, str, Value | None]
_End = tuple[str | None, Value | None]
# Most buckets hold one fact, and a tuple takes a fifth of a dict's room.
_Bucket = tuple[Triplet] | dict[Triplet, None]


class Index:
    """Triplets by each pattern that can be asked.

    Answers come in order of rank, so they depend on what is held and not on how it came to be.
    """

    def __init__(self) -> None:
        self.ranks: dict[Triplet, int] = {}
        self._buckets: dict[_Pattern, _Bucket] = {}
        # Built on first use: most indexes are only ever asked by relation.
        self._ends: dict[_End, dict[Triplet, None]] | None = None

    def add(self, fact: Triplet, rank: int) -> None:
        """Add a fact that outranks all those held."""
        subject, relation, object_ = fact
        self.ranks[fact] = rank
        buckets, alone = self._buckets, (fact,)
        for pattern in (subject, relation, None), (None, relation, object_), (None, relation, None):
            bucket = buckets.setdefault(pattern, alone)
            if isinstance(bucket, dict):
                bucket[fact] = None
            elif bucket is not alone:
                buckets[pattern] = {bucket[0]: None, fact: None}
        if self._ends is not None:
            _link(self._ends, fact)

    def insert(self, ranks: Mapping[Triplet, int]) -> None:
        """Add facts of any rank."""
        for fact, rank in ranks.items():
            self.add(fact, rank)
        for pattern in {p for s, r, o in ranks for p in ((s, r, None), (None, r, o), (None, r, None))}:
            if len(bucket := self._buckets[pattern]) > 1:
                self._buckets[pattern] = dict.fromkeys(self._ranked(bucket))

    def remove(self, fact: Triplet) -> None:
        subject, relation, object_ = fact
        del self.ranks[fact]
        for pattern in (subject, relation, None), (None, relation, object_), (None, relation, None):
            bucket = self._buckets[pattern]
            if isinstance(bucket, dict) and len(bucket) > 1:
                del bucket[fact]
            else:
                del self._buckets[pattern]
        if self._ends is not None:
            del self._ends[subject, None][fact], self._ends[None, object_][fact]

    def match(self, subject: str | None, relation: str | None, object_: Value | None) -> list[Triplet]:
        if relation is None:
            return self._ranked(self._edges(subject, object_))
        if subject is None or object_ is None:
            return list(self._buckets.get((subject, relation, object_), ()))
        fact = Triplet(subject, relation, object_)
        return [fact] if fact in self.ranks else []

    def last_object(self, subject: str, relation: str) -> Value | None:
        bucket = self._buckets.get((subject, relation, None))
        return next(reversed(bucket))[2] if bucket else None

    def is_ready_for(self, subject: str | None, relation: str | None, object_: Value | None) -> bool:
        """Whether `match` can answer without first indexing every fact, which can't be paused."""
        return relation is not None or self._ends is not None or (subject, object_) == (None, None)

    def _ranked(self, facts: Collection[Triplet]) -> list[Triplet]:
        return sorted(facts, key=self.ranks.__getitem__)

    def _edges(self, subject: str | None, object_: Value | None) -> Collection[Triplet]:
        if subject is None and object_ is None:
            return self.ranks
        if self._ends is None:
            # Another reader must not find it half built.
            ends: dict[_End, dict[Triplet, None]] = {}
            for fact in self.ranks:
                _link(ends, fact)
            self._ends = ends
        if subject is None or object_ is None:
            return self._ends.get((subject, object_), ())
        return [fact for fact in self._ends.get((subject, None), ()) if fact.object == object_]


def _link(ends: dict[_End, dict[Triplet, None]], fact: Triplet) -> None:
    for end in (fact.subject, None), (None, fact.object):
        ends.setdefault(end, {})[fact] = None
