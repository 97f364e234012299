"""Every edit of a graph, in order, and the steps over which each fact held."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Final, Literal, NamedTuple, overload

from memory.index import Triplet

Origin = Literal["game", "glance", "model", "told"]
EditKind = Literal["add", "confirm", "retract"]

KINDS: Final[tuple[EditKind, ...]] = ("add", "confirm", "retract")
ADD, CONFIRM, RETRACT = range(3)
_STEP = itemgetter(0)


class Source(NamedTuple):
    step: int
    origin: Origin = "game"
    teller: str = ""
    """Who told it, or the command of the glance."""


class Edit(NamedTuple):
    """Replaying a graph's edits rebuilds it."""

    kind: EditKind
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


class History(Sequence[Edit]):
    """Edits kept as columns, so that a long run takes little room and loads quickly."""

    def __init__(self) -> None:
        self.known: list[Triplet] = []
        """Each fact ever stated, undone ones too. It only grows, and a fact's place is its number."""
        self.numbers: dict[Triplet, int] = {}
        self.codes = array("I")
        """Each edit as 3 times its fact's number, plus its kind's."""
        self.sources: list[Source] = []
        self._positions: list[array[int]] = []

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Edit]:
        return self.between(0, None)

    @overload
    def __getitem__(self, at: int) -> Edit: ...

    @overload
    def __getitem__(self, at: slice) -> list[Edit]: ...

    def __getitem__(self, at: int | slice) -> Edit | list[Edit]:
        if isinstance(at, slice):
            if at.step is not None:
                return [self[each] for each in range(len(self))[at]]
            return list(self.between(at.start, at.stop))
        return Edit(KINDS[self.codes[at] % 3], self.known[self.codes[at] // 3], self.sources[at])

    def between(self, start: int, end: int | None, unless_confirming: Container[str] = ()) -> Iterator[Edit]:
        """Less the confirmations of these origins. A long list would keep the garbage collector busy."""
        known, make = self.known, tuple.__new__  # A named tuple's own constructor takes twice as long.
        for code, source in zip(self.codes[start:end], self.sources[start:end], strict=True):
            if code % 3 != CONFIRM or source.origin not in unless_confirming:
                yield make(Edit, (KINDS[code % 3], known[code // 3], source))

    def append(self, kind: int, fact: Triplet, source: Source) -> None:
        number = self.numbers.get(fact)
        if number is None:
            number = self.numbers[fact] = len(self.known)
            self.known.append(fact)
            self._positions.append(array("I"))
        self._positions[number].append(len(self.codes))
        self.codes.append(3 * number + kind)
        self.sources.append(source)

    def as_first_stated(self, fact: Triplet) -> Triplet:
        """A fact about 2.0 is the one about 2, and is stored only once."""
        number = self.numbers.get(fact)
        return fact if number is None else self.known[number]

    def truncate(self, count: int) -> None:
        for code in self.codes[count:]:
            self._positions[code // 3].pop()
        del self.codes[count:], self.sources[count:]

    def fill(self, known: list[Triplet], codes: Sequence[int], sources: list[Source]) -> dict[Triplet, int]:
        """Take stored columns in place of empty ones. Gives the `rank` of each fact that holds, in order."""
        self.known, self.codes, self.sources = known, array("I", codes), sources
        self.numbers = dict(zip(known, range(len(known)), strict=True))
        self._positions = positions = [array("I") for _ in known]
        ranks = {}
        for position, code in enumerate(codes):
            number, kind = code // 3, code % 3
            positions[number].append(position)
            if kind == ADD:
                ranks[number] = position
            elif kind == RETRACT:
                del ranks[number]
        return {known[number]: rank for number, rank in ranks.items()}

    def count_through(self, step: int) -> int:
        """How many edits were made up to the end of a step."""
        return bisect_right(self.sources, step, key=_STEP)

    def last_source(self, fact: Triplet) -> Source:
        return self.sources[self._positions[self.numbers[fact]][-1]]

    def held(self, fact: Triplet, count: int) -> bool:
        """Whether the fact held after the first `count` edits."""
        positions = self.positions(fact)
        made = bisect_left(positions, count)
        return made > 0 and self.codes[positions[made - 1]] % 3 != RETRACT

    def rank(self, fact: Triplet, count: int) -> int | None:
        """Where the fact was added, if it held after the first `count` edits."""
        added = None
        for position in self._backwards(fact, count):
            added = position
        return added

    def support(self, fact: Triplet, count: int) -> list[Source]:
        """Why the fact held after the first `count` edits, oldest first; nothing if it didn't."""
        return [self.sources[position] for position in self._backwards(fact, count)][::-1]

    def spans(self, fact: Triplet) -> list[Span]:
        spans: list[Span] = []
        for position in self.positions(fact):
            kind, source = self.codes[position] % 3, self.sources[position]
            if kind == ADD:
                spans.append(Span([source]))
            elif kind == CONFIRM:
                spans[-1].sources.append(source)
            else:
                spans[-1].until = source.step
        return spans

    def positions(self, fact: Triplet) -> Sequence[int]:
        number = self.numbers.get(fact)
        return () if number is None else self._positions[number]

    def _backwards(self, fact: Triplet, count: int) -> Iterator[int]:
        """The positions of the span that was open after the first `count` edits, latest first."""
        positions = self.positions(fact)
        for at in reversed(range(bisect_left(positions, count))):
            if self.codes[positions[at]] % 3 == RETRACT:
                return
            yield positions[at]


def difference(edits: Iterable[Edit]) -> tuple[tuple[Triplet, ...], tuple[Triplet, ...]]:
    """The facts that a stretch of edits added and retracted, all told."""
    flipped: dict[Triplet, str] = {}
    for kind, fact, _ in edits:
        if kind != "confirm" and flipped.pop(fact, None) is None:
            flipped[fact] = kind
    added = tuple(fact for fact, kind in flipped.items() if kind == "add")
    return added, tuple(fact for fact, kind in flipped.items() if kind == "retract")
