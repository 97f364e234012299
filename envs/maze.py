"""Cells on a square lattice, joined so that each can be reached."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Container, Sequence
from random import Random

Cell = tuple[int, int]
"""Row and column."""
Exits = dict[Cell, dict[str, Cell]]

_LOOPS = 0.3
"""The share of a spanning tree's inner walls that is knocked down."""


def maze(size: int, ways: Sequence[str], chance: Random) -> Exits:
    """`ways` names the directions to the top, the bottom, the left and the right."""
    width = math.isqrt(size - 1) + 1
    cells = [divmod(number, width) for number in range(size)]
    gaps = _gaps(cells, chance)
    exits: Exits = {}
    for cell in cells:
        row, column = cell
        around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        exits[cell] = {way: other for way, other in zip(ways, around, strict=True) if (cell, other) in gaps}
    return exits


def route(exits: Exits, start: Cell, targets: Container[Cell]) -> tuple[Cell, list[str]]:
    """The nearest target, and the shortest way to it."""
    came_by: dict[Cell, tuple[Cell, str] | None] = {start: None}
    queue = deque([start])
    while (target := queue.popleft()) not in targets:
        for way, beyond in exits[target].items():
            if beyond not in came_by:
                came_by[beyond] = target, way
                queue.append(beyond)
    ways, cell = [], target
    while link := came_by[cell]:
        cell, way = link
        ways.append(way)
    return target, ways[::-1]


def _gaps(cells: list[Cell], chance: Random) -> set[tuple[Cell, Cell]]:
    """Kruskal's spanning tree, and some loops."""
    leader = {cell: cell for cell in cells}

    def region(cell: Cell) -> Cell:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    walls = [((r, c), other) for r, c in cells for other in ((r + 1, c), (r, c + 1)) if other in leader]
    chance.shuffle(walls)
    gaps = set()
    for one, other in walls:
        if region(one) != region(other) or chance.random() < _LOOPS:
            leader[region(one)] = region(other)
            gaps |= {(one, other), (other, one)}
    return gaps
