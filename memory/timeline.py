"""Which facts matched a pattern at any point of a history, in time that follows the size of the answer."""

from __future__ import annotations

import threading
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import compress

from memory.history import CONFIRM, RETRACT, History
from memory.index import Triplet, Value

Pause = Callable[[], object]
"""Called between pieces of a long look-up. The history may grow meanwhile; if it shrinks, this must raise."""

_EDITS_BETWEEN_PAUSES = 1_000
_FEWEST_BETWEEN_SNAPSHOTS = 16

_Snapshot = tuple[int, dict[int, None]]
"""How many of a pattern's edits were made, and the numbers of the facts that then held, oldest first."""


class Timelines:
    """The additions and retractions under each pattern of one shape, indexed as far as anyone has asked."""

    def __init__(self, history: History, shape: tuple[bool, ...]) -> None:
        """The shape says which of subject, relation and object a pattern gives."""
        self._history, self._shape = history, shape
        self.indexed = 0
        """How many of the history's edits."""
        self._positions: dict[tuple[Value, ...], array[int]] = {}
        self._snapshots: dict[tuple[Value, ...], list[_Snapshot]] = {}
        self._growing = threading.Lock()
        """The writer reads without the memory's lock, so two threads may be indexing."""

    def match(self, pattern: tuple[Value | None, ...], count: int, pause: Pause) -> list[Triplet]:
        """What matched after the first `count` edits, oldest first."""
        while self.indexed < count:
            with self._growing:
                self._index(min(count, self.indexed + _EDITS_BETWEEN_PAUSES))
            pause()
        key = tuple(compress(pattern, self._shape))
        positions = self._positions.get(key)
        if positions is None:
            return []
        made = bisect_left(positions, count)
        held = self._replay(positions, self._snapshot_before(key, made, pause), made)
        return list(map(self._history.known.__getitem__, held))

    def _index(self, end: int) -> None:
        known = self._history.known
        for position, code in enumerate(self._history.codes[self.indexed : end], self.indexed):
            if code % 3 != CONFIRM:
                key = tuple(compress(known[code // 3], self._shape))
                self._positions.setdefault(key, array("I")).append(position)
        self.indexed = max(self.indexed, end)

    def _snapshot_before(self, key: tuple[Value, ...], made: int, pause: Pause) -> _Snapshot:
        if made < _FEWEST_BETWEEN_SNAPSHOTS:
            return 0, {}
        snapshots = self._snapshots.setdefault(key, [(0, {})])
        while (due := _next_due(last := snapshots[-1])) <= made:
            with self._growing:
                if last is snapshots[-1]:
                    snapshots.append((due, self._replay(self._positions[key], last, due)))
            pause()
        return snapshots[bisect_right(snapshots, made, key=lambda snapshot: snapshot[0]) - 1]

    def _replay(self, positions: array[int], snapshot: _Snapshot, made: int) -> dict[int, None]:
        start, held = snapshot[0], snapshot[1].copy()
        for code in map(self._history.codes.__getitem__, positions[start:made]):
            if code % 3 == RETRACT:
                del held[code // 3]
            else:
                held[code // 3] = None
        return held


def _next_due(snapshot: _Snapshot) -> int:
    """Snapshots are as many edits apart as they are large, so that together they take linear room."""
    made, held = snapshot
    return made + max(_FEWEST_BETWEEN_SNAPSHOTS, len(held))
