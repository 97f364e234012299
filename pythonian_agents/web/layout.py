"""Where each room goes on the drawn map."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count

from memory.atlas import Passage

Cell = tuple[int, int]

HEADINGS: dict[str, Cell] = {
    "north": (0, -1),
    "south": (0, 1),
    "east": (1, 0),
    "west": (-1, 0),
    "northeast": (1, -1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "up": (0, -1),
    "down": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
}


class Layout:
    """A room keeps its cell once it has one, so that the map holds still as it grows and as time moves."""

    def __init__(self) -> None:
        self.cells: dict[str, Cell] = {}
        self._taken: set[Cell] = set()

    def extend(self, rooms: Iterable[str], passages: Iterable[Passage]) -> None:
        """Give a cell to each new room, in order of discovery, beside a neighbour that has one."""
        new = [room for room in rooms if room not in self.cells]
        if not new:
            return
        links: dict[str, list[tuple[str, Cell]]] = {}
        for start, way, end in sorted(passages, key=lambda passage: passage.way not in HEADINGS):
            across, down = HEADINGS.get(way, (1, 1))
            links.setdefault(end, []).append((start, (across, down)))
            links.setdefault(start, []).append((end, (-across, -down)))
        for room in new:
            anchor = next(
                ((self.cells[by], way) for by, way in links.get(room, ()) if by in self.cells), None
            )
            east_edge = max((x for x, _ in self._taken), default=-2) if anchor is None else 0
            cell = self.cells[room] = self._free_cell(*anchor) if anchor else (east_edge + 2, 0)
            self._taken.add(cell)

    def _free_cell(self, origin: Cell, heading: Cell) -> Cell:
        """The free cell nearest to where a passage points, and no closer to its start."""
        x, y = origin[0] + heading[0], origin[1] + heading[1]
        for reach in count():
            ring = [
                (across, down)
                for across in range(-reach, reach + 1)
                for down in range(-reach, reach + 1)
                if (x + across, y + down) not in self._taken and across * heading[0] + down * heading[1] >= 0
            ]
            if ring:
                across, down = min(ring, key=lambda step: step[0] ** 2 + step[1] ** 2)
                return x + across, y + down
        raise AssertionError("the plane has no end")
