"""A tidying game's NAME.answers.tsv, read and checked against the game."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping
from itertools import permutations
from pathlib import Path

from envs.interface import GameError
from envs.sidecars import read_text

_HEADING_WORD = re.compile(
    r"(?<![a-z])(thing|object|item|name|entity|what|place|location|home|destination|target|where|belong)s?(?![a-z])"
)
_MOST_COLUMNS = 20

Rows = dict[int, dict[int, str]]
"""The cells that aren't empty, by line and column."""


def read_answers(path: Path, at_first: Mapping[str, str]) -> dict[str, str]:
    """Each thing's place. `at_first` gives what everything in the game lies in or on."""
    house = _House(at_first)
    rows = _below_heading(_rows(path), house)
    if not rows:
        raise GameError(f"{path}: it holds no answers")
    things, places = _columns(path, rows, house)
    answers: dict[str, str] = {}
    for line, row in rows.items():
        thing, place = row.get(things, ""), row.get(places, "")
        if fault := house.fault(thing, place):
            raise GameError(f"{path}: line {line} {fault}")
        if answers.setdefault(thing, place) != place:
            raise GameError(f"{path}: line {line} gives {thing!r} a second place")
    return answers


class _House:
    def __init__(self, at_first: Mapping[str, str]) -> None:
        self._at_first, self._holders = at_first, set(at_first.values())
        self.names = {*at_first, *self._holders}

    def fault(self, thing: str, place: str) -> str | None:
        """Why this can't be an answer. TextWorld's furniture is fixed, and stands in rooms."""
        if not (thing and place):
            return "is not a thing, a tab and its place"
        for name in thing, place:
            if name not in self.names:
                return f"names {name!r}, which is not in the game"
        if thing in self._holders:
            return f"has {thing!r} for a thing, but it is a place"
        lies_in_furniture = self._at_first.get(place) in self._at_first
        return f"has {place!r} for a place, but it is a thing" if lies_in_furniture else None


def _rows(path: Path) -> Rows:
    reader = csv.reader(read_text(path).lower().splitlines(), delimiter="\t")
    rows: Rows = {}
    try:
        for row in reader:
            rows[reader.line_num] = {
                at: " ".join(cell.split()) for at, cell in enumerate(row) if cell.strip()
            }
    except csv.Error as error:
        raise GameError(f"{path}: line {reader.line_num}: {error}") from None
    return {line: row for line, row in rows.items() if row}


def _below_heading(rows: Rows, house: _House) -> Rows:
    """A heading is known by its words, so that a misspelt answer is never taken for one."""
    for line, row in rows.items():
        if not house.names.isdisjoint(row.values()):
            break
        if len(row) > 1 and any(map(_HEADING_WORD.search, row.values())):
            return {below: cells for below, cells in rows.items() if below > line}
    return rows


def _columns(path: Path, rows: Rows, house: _House) -> tuple[int, int]:
    """The columns of the things and of the places: the two that fit the game best."""
    columns = sorted({0, 1}.union(*rows.values()))
    if len(columns) > _MOST_COLUMNS:
        raise GameError(f"{path}: it has over {_MOST_COLUMNS} columns")
    fits = {
        (things, places): sum(
            not house.fault(row.get(things, ""), row.get(places, "")) for row in rows.values()
        )
        for things, places in permutations(columns, 2)
    }
    best = max(fits, key=fits.__getitem__)
    for other, fit in fits.items():
        if fit == len(rows) and set(other) != set(best):
            numbers = ", ".join(str(column + 1) for column in sorted({*best, *other}))
            raise GameError(f"{path}: columns {numbers} could all hold the answers; keep only two of them")
    return best
